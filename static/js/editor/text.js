// The text boxes, which are what the form sends. Only the server reads them.

import { dropRefusals, listMistakes } from "../refusals.js";

const PATIENCE_MS = 8000;

export class TextBoxes {
  constructor(form, names) {
    this.form = form;
    this.names = names;
    this.mistakes = form.querySelector(".editor__mistakes");
  }

  // Those of the zones, and any other control that Undo should take back. Null where one is not sent.
  values() {
    const boxes = [...this.names.map((name) => this.form.elements[name]), ...this.form.querySelectorAll("[data-undo]")];
    return Object.fromEntries(boxes.map((box) => [box.name, box.disabled ? null : box.value]));
  }

  write(values) {
    for (const [name, value] of Object.entries(values)) {
      Object.assign(this.form.elements[name], { value: value ?? "", disabled: value === null });
    }
  }

  // What the server makes of the form with these further values, or null if it cannot be reached.
  async read(values = {}) {
    const body = new FormData(this.form);
    for (const [name, value] of Object.entries(values)) body.set(name, value);
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(this.form.dataset.reader, { method: "POST", body, signal });
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    }
  }

  // Under the table and under each box, in place of whatever was said of the cards before.
  showMistakes(mistakes) {
    dropRefusals(this.form, this.names);
    const ours = mistakes.filter(({ field }) => this.names.includes(field));
    for (const name of this.names) {
      const details = ours.filter(({ field }) => field === name).map(({ detail }) => detail);
      const box = this.form.elements[name];
      listMistakes(document.getElementById(`${box.id}_error`), details);
      box.setAttribute("aria-invalid", details.length > 0);
    }
    listMistakes(this.mistakes, ours.map(({ detail }) => detail));
  }

  unfold(name) {
    this.form.elements[name].closest("details")?.setAttribute("open", "");
  }
}
