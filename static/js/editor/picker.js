// The 52 keys, if the page has them. They are one stop for Tab, and the arrows move among them.

import { ARROWS, neighbour } from "./neighbours.js";

export class Picker {
  constructor(form, onPick) {
    this.keys = [...form.querySelectorAll(".picker button")];
    this.exists = this.keys.length > 0;
    for (const key of this.keys) {
      key.addEventListener("click", () => onPick(key.value));
      key.addEventListener("keydown", (event) => this.step(key, event));
      key.addEventListener("focus", () => this.keys.forEach((other) => (other.tabIndex = other === key ? 0 : -1)));
    }
  }

  draw(layout) {
    const used = new Set(Object.values(layout.cards).flat());
    for (const key of this.keys) {
      key.setAttribute("aria-disabled", used.has(key.value) || !layout.deck.has(key.value));
    }
  }

  focus() {
    this.keys.find((key) => key.tabIndex === 0).focus();
  }

  // The keys whose card is spelt `typed`, or begins so.
  matching(typed) {
    const spellings = (key) => [key.value, key.dataset.shown];
    return this.keys.filter((key) => spellings(key).some((spelling) => spelling.startsWith(typed)));
  }

  step(key, event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const boxes = new Map(this.keys.map((other) => [other, other.getBoundingClientRect()]));
    const asSeen = this.keys.toSorted((a, b) => boxes.get(a).top - boxes.get(b).top || boxes.get(a).left - boxes.get(b).left);
    neighbour(asSeen, key, ARROWS[event.key])?.focus();
  }
}
