// Keeps what is on a form in this browser, so that nothing typed is lost.
//
// A reload or Back restores what this tab last held. A fresh visit restores the last draft that was
// not sent, unless the address holds a position of its own.

const KEY = `draft:${location.pathname}${location.search}`;

export function saveDraft(form, { sent = false } = {}) {
  const values = new FormData(form);
  values.delete("csrfmiddlewaretoken");
  const draft = JSON.stringify(Object.fromEntries(values));
  try {
    sessionStorage.setItem(KEY, draft);
    if (sent) localStorage.removeItem(KEY);
    else if (!location.search) localStorage.setItem(KEY, draft);
  } catch {
    // Storage is blocked or full. The form works without a draft.
  }
}

function storedDraft() {
  const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  try {
    if (!returning) sessionStorage.removeItem(KEY);
    return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function restoreDraft(form) {
  const draft = storedDraft();
  if (!draft) return false;
  for (const control of form.elements) {
    const value = draft[control.name];
    if (control.type === "checkbox") control.checked = value !== undefined;
    else if (control.type === "radio") control.checked = value === control.value;
    else if (value !== undefined) control.value = value;
  }
  return true;
}
