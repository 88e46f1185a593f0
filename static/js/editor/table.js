// Draws a layout as buttons on the felt. The cards themselves are copies of the server's.

import { samePlace } from "./layout.js";

export function readZones(form) {
  return [...form.querySelectorAll("[data-zone]")].map((element) => ({
    element,
    name: element.dataset.zone,
    label: element.getAttribute("aria-label"),
    size: Number(element.dataset.size) || undefined,
    columns: Number(element.dataset.columns) || undefined,
    fills: element.dataset.fills,
    empty: element.dataset.empty ?? "gap",
  }));
}

export function placeOfSlot(slot) {
  return { zone: slot.parentElement.dataset.zone, at: Number(slot.dataset.at) };
}

export class Table {
  constructor(form, layout) {
    this.element = form.querySelector(".editor__table");
    this.faces = form.querySelector("template").content;
    this.layout = layout;
  }

  slotAt({ zone, at }) {
    return this.layout.zone(zone).element.children[at];
  }

  face(name) {
    return this.faces.querySelector(`[data-face="${name}"]`).firstElementChild;
  }

  nameOfCard(card) {
    return this.face(card).getAttribute("aria-label");
  }

  nameOfPlace({ zone, at }) {
    const { label, columns } = this.layout.zone(zone);
    if (columns) return `Row ${Math.floor(at / columns) + 1}, column ${(at % columns) + 1}`;
    return `${label}, card ${at + 1}`;
  }

  draw() {
    const hadFocus = this.element.contains(document.activeElement);
    for (const zone of this.layout.zones) this.drawZone(zone);
    if (hadFocus) this.focus();
  }

  focus() {
    this.slotAt(this.layout.cursor).focus({ preventScroll: true });
  }

  reveal() {
    this.slotAt(this.layout.cursor).scrollIntoView({ block: "nearest" });
  }

  drawZone(zone) {
    const places = this.layout.placesOf(zone.name);
    const slots = zone.element.children;
    while (slots.length > places.length) zone.element.lastElementChild.remove();
    while (slots.length < places.length) zone.element.append(newSlot(slots.length));
    for (const place of places) this.drawSlot(place, zone);
    if (zone.fills) this.drawCount(zone);
  }

  drawSlot(place, zone) {
    const { cursor } = this.layout;
    const slot = this.slotAt(place);
    const card = this.layout.cardAt(place);
    if (!slot.firstChild || (slot.dataset.card ?? null) !== card) {
      slot.replaceChildren(this.face(card ?? zone.empty).cloneNode(true));
    }
    const current = samePlace(place, cursor);
    setAttribute(slot, "data-card", card);
    setAttribute(slot, "data-typed", null);
    setAttribute(slot, "aria-current", current ? "true" : null);
    slot.setAttribute("aria-label", `${this.nameOfPlace(place)}: ${card ? this.nameOfCard(card) : "empty"}`);
    slot.tabIndex = current ? 0 : -1;
  }

  drawCount({ name, fills }) {
    const held = this.layout.cards[name].length;
    const blanks = this.layout.blanksIn(fills);
    const count = this.element.querySelector(".zone__count");
    count.textContent = held || blanks ? `${plural(held, "card")} for ${plural(blanks, "blank")}` : "No blanks";
    count.classList.toggle("zone__count--off", held !== blanks);
  }
}

function newSlot(at) {
  const slot = Object.assign(document.createElement("button"), { type: "button", className: "slot" });
  slot.dataset.at = at;
  return slot;
}

function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

function plural(count, noun) {
  return `${count}\u00a0${noun}${count === 1 ? "" : "s"}`;
}
