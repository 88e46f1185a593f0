// Keeps what is on a form in this browser, so that nothing typed is lost.
//
// A reload or Back restores what this tab last held. A fresh visit restores the last draft that the
// server has not accepted, or else the controls marked data-remember, unless the address holds a
// position of its own.

const keyOf = ({ pathname, search }) => `draft:${pathname}${search}`;
const DRAFT = keyOf(location);
const CHOICES = `choices:${location.pathname}`;
const navigation = performance.getEntriesByType("navigation")[0];

// Storage may be blocked or full. The form works without it.
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

// Hidden inputs are the server's: an old token or key must not come back.
const controlsOf = (form) => [...form.elements].filter(({ name, type }) => name && type !== "hidden");
const remembered = (form) => controlsOf(form).filter((control) => control.closest("[data-remember]"));

function serialise(controls) {
  const sent = controls.filter(({ type, checked, disabled }) => !disabled && (checked || !["checkbox", "radio"].includes(type)));
  return JSON.stringify(Object.fromEntries(sent.map(({ name, value }) => [name, value])));
}

function restore(controls, stored) {
  const values = attempt(() => JSON.parse(stored));
  if (!values) return false;
  for (const control of controls) {
    const value = values[control.name];
    if (control.type === "checkbox") control.checked = value !== undefined;
    else if (control.type === "radio") control.checked ||= value === control.value;
    else if (value !== undefined) Object.assign(control, { value, disabled: false });
  }
  return true;
}

// A form that Back has restored is no new draft until it is changed or sent again.
export function saveDraft(form, { sending = false } = {}) {
  const draft = serialise(controlsOf(form));
  attempt(() => {
    if (!sending && draft === sessionStorage.getItem(DRAFT)) return;
    sessionStorage.setItem(DRAFT, draft);
    if (!location.search) localStorage.setItem(DRAFT, draft);
  });
}

export function saveChoices(form) {
  attempt(() => localStorage.setItem(CHOICES, serialise(remembered(form))));
}

// Returns whether there was a draft.
export function restoreDraft(form) {
  if (navigation?.type === "navigate") attempt(() => sessionStorage.removeItem(DRAFT));
  if (restore(controlsOf(form), attempt(() => sessionStorage.getItem(DRAFT) ?? localStorage.getItem(DRAFT)))) return true;
  if (!location.search) restore(remembered(form), attempt(() => localStorage.getItem(CHOICES)));
  return false;
}

// For a result's page. If a form was redirected to it, the server has accepted that form's draft.
export function dropAcceptedDraft() {
  if (navigation?.type !== "navigate" || !navigation.redirectCount) return;
  attempt(() => localStorage.removeItem(keyOf(new URL(document.referrer))));
}
