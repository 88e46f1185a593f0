// The text boxes, which are what the form sends. Only the server reads them.

export class TextBoxes {
  constructor(form, names) {
    this.form = form;
    this.names = names;
    this.reading = new AbortController();
  }

  values() {
    return Object.fromEntries(this.names.map((name) => [name, this.form.elements[name].value]));
  }

  write(values) {
    for (const [name, value] of Object.entries(values)) this.form.elements[name].value = value;
  }

  cancelReading() {
    this.reading.abort();
    this.reading = new AbortController();
  }

  // What the server's parser makes of the boxes, or null if newer input overtook the question.
  async read(changed = "") {
    const { signal } = this.reading;
    const body = new FormData(this.form);
    body.set("changed", changed);
    try {
      const response = await fetch(this.form.dataset.reader, { method: "POST", body, signal });
      if (!response.ok) throw new Error(response.statusText);
      return await response.json();
    } catch {
      if (signal.aborted) return null;
      const detail = "The site could not check this text just now.";
      return { cards: null, text: {}, mistakes: [{ field: changed || this.names[0], detail }] };
    }
  }

  showMistakes(mistakes) {
    for (const name of this.names) {
      const box = this.form.elements[name];
      const items = mistakes
        .filter(({ field }) => field === name)
        .map(({ detail }) => Object.assign(document.createElement("li"), { textContent: detail }));
      document.getElementById(`${box.id}_error`).replaceChildren(...items);
      box.setAttribute("aria-invalid", items.length > 0);
    }
  }

  unfold() {
    this.form.elements[this.names[0]].closest("details").open = true;
  }
}
