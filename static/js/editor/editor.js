// Keeps the cards on the table, the picker and the text boxes in step.

import { toast } from "../toast.js";
import { saveDraft } from "./draft.js";
import { Layout, samePlace } from "./layout.js";
import { Picker } from "./picker.js";
import { Table, readZones } from "./table.js";
import { TextBoxes } from "./text.js";

export class Editor {
  constructor(form) {
    const zones = readZones(form);
    this.form = form;
    this.layout = new Layout(zones);
    this.table = new Table(form, this.layout);
    this.picker = new Picker(form, (card) => this.pick(card));
    this.boxes = new TextBoxes(form, zones.map(({ name }) => name));
    this.unread = false; // Whether the boxes hold text that the table cannot show.
    this.past = [];
  }

  draw() {
    this.table.draw();
    this.picker.draw(this.layout);
    this.form.classList.toggle("editor--unread", this.unread);
    this.form.querySelector("[data-tool=undo]").setAttribute("aria-disabled", !this.past.length);
  }

  select(place) {
    this.layout.cursor = place;
    this.draw();
  }

  pick(card) {
    const name = this.table.nameOfCard(card);
    const taken = this.layout.placeOf(card);
    if (taken && !samePlace(taken, this.layout.cursor)) {
      toast(`The ${name} is already at ${this.table.nameOfPlace(taken).toLowerCase()}`);
    } else if (!this.picker.deck().includes(card)) {
      toast(`These rules have no ${name}`);
    } else {
      this.edit((layout) => layout.put(card));
      const next = this.table.nameOfPlace(this.layout.cursor);
      document.getElementById("announcer").textContent = `Placed the ${name}. Now at ${next}.`;
    }
    this.draw();
    this.table.reveal();
  }

  remember() {
    const { cards, cursor } = this.layout;
    this.past.push(structuredClone({ cards, cursor, text: this.boxes.values(), unread: this.unread }));
  }

  // Every change made on the table goes through here.
  edit(change) {
    this.remember();
    change(this.layout);
    const text = Object.fromEntries(this.boxes.names.map((name) => [name, this.layout.textOf(name)]));
    this.settle({ text, unread: false });
  }

  undo() {
    const before = this.past.pop();
    if (!before) return;
    Object.assign(this.layout, { cards: before.cards, cursor: before.cursor });
    this.settle(before);
    if (before.unread) this.readText();
  }

  settle({ text, unread }) {
    this.boxes.cancelReading();
    this.boxes.write(text);
    this.boxes.showMistakes([]);
    this.unread = unread;
    this.draw();
    saveDraft(this.form);
  }

  // Shows on the table what the server made of some text.
  show({ cards, text }) {
    if (cards) this.layout.load(cards);
    this.boxes.write(text);
    this.unread = !cards;
    this.draw();
  }

  // The text has changed, so the table is behind it until the server has read it.
  awaitReading() {
    this.boxes.cancelReading();
    this.unread = true;
  }

  async readText(changed) {
    this.awaitReading();
    const reading = await this.boxes.read(changed);
    if (!reading) return;
    this.show(reading);
    this.boxes.showMistakes(reading.mistakes);
    if (reading.mistakes.length) this.boxes.unfold();
    if (changed) saveDraft(this.form);
  }
}
