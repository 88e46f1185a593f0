// The 52 keys. They are one stop for Tab, and the arrows move among them.

const ROW = 13;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -ROW, ArrowDown: ROW };

export class Picker {
  constructor(form, onPick) {
    this.form = form;
    this.keys = [...form.querySelectorAll(".picker button")];
    for (const key of this.keys) {
      key.addEventListener("click", () => onPick(key.value));
      key.addEventListener("keydown", (event) => this.step(key, event));
      key.addEventListener("focus", () => this.keys.forEach((other) => (other.tabIndex = other === key ? 0 : -1)));
    }
  }

  // The cards in play: all of them, unless the chosen rules list their own.
  deck() {
    const listed = this.form.querySelector("[data-deck]:checked")?.dataset.deck;
    return listed ? listed.split(" ") : this.keys.map((key) => key.value);
  }

  draw(layout) {
    const deck = new Set(this.deck());
    const used = new Set(Object.values(layout.cards).flat());
    for (const key of this.keys) {
      key.setAttribute("aria-disabled", used.has(key.value) || !deck.has(key.value));
    }
  }

  // The keys whose card is spelt `typed`, or begins so.
  matching(typed) {
    const spellings = (key) => [key.value, key.dataset.shown];
    return this.keys.filter((key) => spellings(key).some((spelling) => spelling.startsWith(typed)));
  }

  step(key, event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    this.keys[this.keys.indexOf(key) + STEPS[event.key]]?.focus();
  }
}
