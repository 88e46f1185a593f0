// Keeps what is on a form in this browser, so that a reload loses nothing.

const KEY = `draft:${location.pathname}`;

function controls(form) {
  return [...form.elements].filter(({ name, type }) => name && type !== "hidden");
}

export function saveDraft(form, { sent = false } = {}) {
  const draft = { address: location.search, sent, values: Object.fromEntries(new FormData(form)) };
  delete draft.values.csrfmiddlewaretoken;
  try {
    localStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // Storage is blocked or full. The form works without a draft.
  }
}

function storedDraft() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

// A link that holds a position opens as that position, and a form that was sent opens empty.
// Coming back to the page by a reload or by Back restores the draft in those cases too.
function applies(draft) {
  if (draft?.address !== location.search) return false;
  const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  return returning || !(draft.sent || draft.address);
}

export function restoreDraft(form) {
  const draft = storedDraft();
  if (!applies(draft)) return false;
  for (const control of controls(form)) {
    const value = draft.values[control.name];
    if (control.type === "checkbox") control.checked = value !== undefined;
    else if (control.type === "radio") control.checked = value === control.value;
    else if (value !== undefined) control.value = value;
  }
  return true;
}
