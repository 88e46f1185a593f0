// The 13 by 13 grid on which a range is painted, and the box in which it is typed.
//
// The box holds the range. `cells` has the terms of each cell that it touches: the cell's own name
// for all of its hands, or else single hands, which stay while other cells are painted.

import { ARROWS, neighbour } from "../editor/neighbours.js";
import { listMistakes } from "../refusals.js";

const ALL_HANDS = 1326;
const TYPING_PAUSE_MS = 200;

const handsIn = (cell, terms) => (terms === cell ? ({ s: 4, o: 12 }[cell[2]] ?? 6) : terms.split(",").length);

export class Painter {
  #cells = {};
  #isRead = true; // Whether `cells` is what the box holds.
  #stroke = null; // While painting: true to add cells, and false to take them away.

  constructor(dialog) {
    this.dialog = dialog;
    this.box = dialog.querySelector("input");
    this.buttons = [...dialog.querySelectorAll(".painter__grid button")];
    this.#listenToGrid(dialog.querySelector(".painter__grid"));
    let pause;
    this.box.addEventListener("input", () => {
      this.#isRead = false;
      clearTimeout(pause);
      pause = setTimeout(() => this.#read(), TYPING_PAUSE_MS);
    });
    dialog.addEventListener("click", ({ target }) => {
      if ("fill" in target.dataset) this.#fill(target.dataset.fill);
      if ("cancel" in target.dataset) dialog.close();
    });
    dialog.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (!(await this.#read({ tidy: true })) || !dialog.open) return;
      dialog.close();
      this.onDone(this.box.value.trim());
    });
    // The editor beneath must not take these for cards.
    for (const type of ["keydown", "paste"]) dialog.addEventListener(type, (event) => event.stopPropagation());
  }

  open(title, text, onDone) {
    this.onDone = onDone;
    this.dialog.querySelector("h2").textContent = title;
    this.#fill(text);
    if (!this.dialog.open) this.dialog.showModal();
  }

  #fill(text) {
    this.box.value = text;
    this.#cells = {};
    this.#isRead = !text;
    this.#draw();
    this.#read();
  }

  // Returns whether the box may be taken as it is. Without the network it may, and is checked later.
  async #read({ tidy = false } = {}) {
    const range = this.box.value;
    const body = new URLSearchParams({ range, csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value });
    const answer = await fetch(this.dialog.dataset.reader, { method: "POST", body })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (range !== this.box.value) return false;
    listMistakes(this.dialog.querySelector(".mistakes"), answer?.mistakes ?? (this.#isRead ? [] : ["The site could not check this range just now."]));
    if (!answer || answer.mistakes.length) return !answer;
    [this.#cells, this.#isRead] = [answer.cells, true];
    if (tidy) this.box.value = answer.text;
    this.#draw();
    return true;
  }

  #listenToGrid(grid) {
    const cellAt = ({ clientX, clientY }) => this.buttons.find((button) => button === document.elementFromPoint(clientX, clientY));
    const isWhole = ({ value }) => this.#cells[value] === value;
    grid.addEventListener("pointerdown", (event) => {
      const button = event.button === 0 && cellAt(event);
      if (button) this.#paint(button, (this.#stroke = !isWhole(button)));
    });
    grid.addEventListener("pointermove", (event) => this.#stroke !== null && this.#paint(cellAt(event), this.#stroke));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        if (this.#stroke !== null) this.#read({ tidy: true });
        this.#stroke = null;
      });
    }
    // A click that no pointer made is a key's.
    grid.addEventListener("click", ({ target, detail }) => {
      if (detail || !target.value) return;
      this.#paint(target, !isWhole(target));
      this.#read({ tidy: true });
    });
    grid.addEventListener("keydown", (event) => {
      const next = event.key in ARROWS && neighbour(this.buttons, event.target, ARROWS[event.key]);
      if (!next) return;
      event.preventDefault();
      for (const button of this.buttons) button.tabIndex = button === next ? 0 : -1;
      next.focus();
    });
  }

  // Text that has not been read would be lost if the cells were written over it, so it is added to.
  #paint(button, isOn) {
    if (!button || (isOn && this.#cells[button.value] === button.value)) return;
    if (isOn) this.#cells[button.value] = button.value;
    else delete this.#cells[button.value];
    if (this.#isRead) this.box.value = Object.values(this.#cells).join(",");
    else if (isOn) this.box.value += `,${button.value}`;
    this.#draw();
  }

  #draw() {
    for (const button of this.buttons) {
      const terms = this.#cells[button.value];
      button.setAttribute("aria-pressed", terms && terms !== button.value ? "mixed" : Boolean(terms));
    }
    const hands = Object.entries(this.#cells).reduce((sum, [cell, terms]) => sum + handsIn(cell, terms), 0);
    const share = ((100 * hands) / ALL_HANDS).toFixed(1);
    this.dialog.querySelector("[data-size]").textContent = `${hands.toLocaleString("en")} of 1,326 hands, ${share}%`;
  }
}
