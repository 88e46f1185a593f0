// Keeps the cards on the table, the picker and the text boxes in step. docs/editor.md tells how a
// page uses it.
//
// A change on the table rewrites the boxes, so it waits its turn until the table has caught up with
// what was typed or pasted, and it never rewrites a box that the table cannot show.

import { toast } from "../toast.js";
import { Layout, isCard, samePlace } from "./layout.js";
import { Picker } from "./picker.js";
import { Table, readZones } from "./table.js";
import { TextBoxes } from "./text.js";

const UNREACHABLE = "The site could not check this text just now.";

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Editor extends EventTarget {
  #past = [];
  #typedIn = new Set(); // The boxes whose text the table is behind.
  #unchecked = []; // Those that the server could not be asked about.
  #turns = null;
  #inAction = false;
  #version = 0;

  constructor(form) {
    super();
    this.form = form;
    this.layout = new Layout(readZones(form));
    this.layout.cards = Object.fromEntries(this.layout.zones.map(({ name }) => [name, []]));
    this.table = new Table(form, this.layout);
    this.picker = new Picker(form, (card) => this.pick(card));
    this.boxes = new TextBoxes(form, this.layout.zones.map(({ name }) => name));
    form.addEventListener("submit", (event) => this.#sendInTurn(event));
  }

  // Runs an action once the table shows all that was typed before it.
  act(action) {
    if (this.#inAction) return action();
    this.readText();
    this.#inTurn(() => this.#atOnce(action));
  }

  // Every change made on the table goes through here, as one step for Undo.
  edit(change) {
    this.act(() => {
      const before = this.#snapshot();
      change(this.layout);
      this.#writeBoxes();
      const after = this.#snapshot();
      if (!isSame(before, after)) this.#past.push(before);
      if (isSame(before.cards, after.cards) && isSame(before.text, after.text)) this.draw();
      else this.#changed();
    });
  }

  undo() {
    this.act(() => {
      if (!this.#past.length) return;
      const { text, ...layout } = this.#past.pop();
      Object.assign(this.layout, layout);
      this.boxes.write(text);
      this.optionsChanged();
    });
  }

  select(place) {
    this.layout.select(place);
    this.draw();
  }

  // Without a picker, cards can only move: a tap on one and then on another place swaps the two.
  tap(place) {
    this.act(() => {
      const { layout } = this;
      const detail = { ...place, card: layout.cardAt(place) };
      if (!this.dispatchEvent(new CustomEvent("tap", { detail, cancelable: true }))) return;
      if (!layout.cards[place.zone]) this.boxes.unfold(place.zone);
      if (this.picker.exists) return this.select(place);
      if (layout.isLocked(place)) return;
      const from = layout.cursor;
      if (layout.resting || !(layout.cardAt(from) || detail.card)) return this.select(place);
      this.swap(from, place);
    });
  }

  swap(from, to) {
    this.edit((layout) => {
      layout.swap(from, to);
      layout.resting = !this.picker.exists;
    });
  }

  pick(card) {
    this.act(() => {
      const refusal = this.#refusalOf(card);
      if (refusal) {
        toast(refusal);
        this.draw();
      } else {
        this.edit((layout) => layout.put(card));
        const next = this.layout.resting ? "That was the last place" : `Now at ${this.table.nameOfPlace(this.layout.cursor)}`;
        document.getElementById("announcer").textContent = `Placed the ${this.table.nameOfCard(card)}. ${next}.`;
      }
      this.table.reveal();
    });
  }

  // The server says which zones a text is for. Cards that it leaves `loose` go in at the cursor.
  paste(pasted) {
    this.act(async () => {
      const answer = await this.boxes.read({ pasted, ...this.layout.cursor });
      this.#atOnce(() => this.#lay(answer ?? { refusal: `${UNREACHABLE} Nothing was pasted.` }));
    });
  }

  // A text that has replaced all of a box moves out of it, if it is for other zones.
  pastedInto(box) {
    const pasted = box.value;
    this.#inTurn(async () => {
      const answer = await this.boxes.read({ pasted, zone: box.name, at: 0, [box.name]: "" });
      const isForOthers = Object.keys(answer?.cards ?? {}).some((name) => name !== box.name);
      if (!isForOthers || box.value !== pasted || this.#typedIn.size > 1) return;
      this.#typedIn.clear();
      this.boxes.write(this.#past.pop().text);
      this.#atOnce(() => this.#lay(answer));
    });
  }

  // Writes on a zone's places until the cards change. `labels[at]` is `{ text, heat, best }`.
  label(zone, labels) {
    this.table.labels[zone] = labels;
    this.draw();
  }

  // Whether Enter should send the form: nothing is faulty, and no place waits for a card.
  isFinished() {
    const { layout } = this;
    if (layout.firstFault()) return false;
    return layout.resting || (!layout.isFree(layout.cursor) && !layout.places().some((place) => layout.isWanted(place)));
  }

  // Options can change the deck and the sizes of zones.
  optionsChanged() {
    this.act(() => {
      this.#readOptions();
      this.layout.closeUp();
      const { cursor, resting } = this.layout;
      if (this.layout.firstFault() || resting || cursor.at >= this.layout.placesOf(cursor.zone).length) this.layout.seek();
      this.layout.resting ||= !this.picker.exists;
      this.#changed();
    });
  }

  // A box is about to be typed in.
  willType(name) {
    if (!this.#typedIn.size) this.#past.push(this.#snapshot());
    this.#typedIn.add(name);
  }

  readText(names = this.#unchecked) {
    for (const name of names) this.#typedIn.add(name);
    if (this.#typedIn.size) this.#inTurn(() => this.#catchUp());
  }

  // Shows on the table what the server made of the boxes. Optional zones go by whether theirs is sent.
  show({ cards, text = {} }) {
    this.#readOptions();
    this.boxes.write(text);
    const absent = Object.entries(this.boxes.values()).filter(([name, value]) => value === null && this.layout.zone(name));
    this.layout.load({ ...cards, ...Object.fromEntries(absent.map(([name]) => [name, undefined])) });
    this.layout.resting ||= !this.picker.exists;
    this.draw();
  }

  draw() {
    this.table.draw();
    this.picker.draw(this.layout);
    this.form.querySelector("[data-tool=undo]")?.setAttribute("aria-disabled", !this.#past.length);
  }

  #inTurn(step) {
    const outcome = this.#turns ? this.#turns.then(step) : step();
    if (!(outcome instanceof Promise)) return;
    const turns = outcome.catch(reportError).finally(() => {
      if (this.#turns === turns) this.#turns = null;
    });
    this.#turns = turns;
  }

  // A form that is sent just after a paste must hold what was pasted.
  #sendInTurn(event) {
    if (!this.#turns || this.#inAction) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.act(() => this.form.requestSubmit(event.submitter));
  }

  // Whatever an action does is part of its turn.
  #atOnce(action) {
    this.#inAction = true;
    try {
      return action();
    } finally {
      this.#inAction = false;
    }
  }

  async #catchUp() {
    while (this.#typedIn.size) {
      const names = [...this.#typedIn];
      const asked = this.boxes.values();
      const reading = await this.boxes.read({ changed: names.length === 1 ? names[0] : "" });
      if (!isSame(asked, this.boxes.values())) continue;
      this.#typedIn.clear();
      const isRetry = !reading && names.every((name) => this.#unchecked.includes(name));
      this.#unchecked = reading ? [] : names;
      if (isRetry) return;
      this.show(reading ?? { cards: Object.fromEntries(names.map((name) => [name, null])) });
      this.#changed(reading?.mistakes ?? [{ field: names[0], detail: UNREACHABLE }]);
    }
  }

  #refusalOf(card) {
    const { layout, table } = this;
    const name = table.nameOfCard(card);
    const taken = layout.places().find((place) => layout.cardAt(place) === card && !samePlace(place, layout.cursor));
    if (taken) return `The ${name} is already at ${table.nameOfPlace(taken).toLowerCase()}`;
    if (!layout.deck.has(card)) return `These rules have no ${name}`;
    if (layout.resting) return "Choose a place for that card first";
    return this.#whyLocked();
  }

  #whyLocked() {
    const { cursor, cards } = this.layout;
    if (!cards[cursor.zone]) return `${this.layout.zone(cursor.zone).label} can only be changed as text just now`;
    return this.layout.isLocked(cursor) ? "That place is locked" : null;
  }

  #lay({ cards, loose, refusal, text, leaving }) {
    if (!refusal && loose.length === 1 && isCard(loose[0])) return this.pick(loose[0]);
    refusal ||= loose.length ? this.#whyLocked() : null;
    if (refusal) return toast(refusal);
    this.edit((layout) => {
      if (loose.length) return layout.insert(loose);
      this.boxes.write(text);
      layout.load({ ...cards, ...Object.fromEntries(leaving.map((name) => [name, undefined])) });
      // The blanks that end a pasted grid are meant, so its remaining cards come next.
      layout.seek(layout.zones.find(({ fills }) => fills in cards)?.name);
    });
    this.table.reveal();
  }

  #readOptions() {
    this.layout.zones = readZones(this.form);
    this.layout.deck = new Set(this.table.deck());
  }

  #snapshot() {
    const { cards, cursor, resting } = this.layout;
    return structuredClone({ cards, cursor, resting, text: this.boxes.values() });
  }

  #writeBoxes() {
    for (const { name, element } of this.layout.zones) {
      const held = this.layout.cards[name];
      if (held === null) continue;
      this.boxes.write({ [name]: held ? this.layout.textOf(name, element.dataset.blank) : null });
      this.#unchecked = this.#unchecked.filter((other) => other !== name);
    }
  }

  #changed(mistakes) {
    this.#version += 1;
    this.table.labels = {};
    this.draw();
    if (mistakes) this.boxes.showMistakes(mistakes);
    else this.#check();
    this.dispatchEvent(new Event("change"));
  }

  // The server words the mistakes, so it is asked only while the table has any.
  async #check() {
    const version = this.#version;
    const isSuspect = this.layout.firstFault() || Object.values(this.layout.cards).includes(null);
    if (!isSuspect) return this.boxes.showMistakes([]);
    const reading = await this.boxes.read();
    if (reading && version === this.#version) this.boxes.showMistakes(reading.mistakes);
  }
}
