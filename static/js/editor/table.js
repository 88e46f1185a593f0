// Draws a layout as buttons on the felt. The cards themselves are copies of the server's.

import { isCard, samePlace } from "./layout.js";

// The zones that a page declares. docs/editor.md lists their attributes.
export function readZones(form) {
  return [...form.querySelectorAll("[data-zone]")].map((element) => {
    const { zone, size, sizeFrom, columns, fills, empty, locked, optional } = element.dataset;
    const chosen = sizeFrom && form.querySelector(`[data-${sizeFrom}]:checked`)?.getAttribute(`data-${sizeFrom}`);
    const places = chosen ?? size;
    return {
      element,
      name: zone,
      label: element.getAttribute("aria-label"),
      size: places === undefined ? undefined : Number(places),
      columns: Number(columns) || undefined,
      fills,
      empty: empty ?? "gap",
      locked: locked?.match(/\d+/g)?.map(Number) ?? [],
      optional: optional !== undefined,
    };
  });
}

export function placeOfSlot(slot) {
  return { zone: slot.parentElement.dataset.zone, at: Number(slot.dataset.at) };
}

export class Table {
  labels = {};

  constructor(form, layout) {
    this.form = form;
    this.element = form.querySelector(".editor__table");
    this.faces = form.querySelector("template[data-faces]").content;
    this.layout = layout;
  }

  // The cards in play: all of them, unless a chosen option lists its own.
  deck() {
    const listed = this.form.querySelector("[data-deck]:checked")?.dataset.deck.split(" ");
    return listed ?? [...this.faces.querySelectorAll("[data-card]")].map(({ dataset }) => dataset.face);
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
    const hadFocus = document.activeElement.matches(".slot");
    for (const zone of this.layout.zones) this.drawZone(zone);
    const isFull = this.layout.zonesInPlay().length === this.layout.zones.length;
    for (const button of this.form.querySelectorAll("[data-tool=add]")) button.hidden = isFull;
    if (hadFocus) this.focus();
  }

  focus() {
    this.slotAt(this.layout.cursor).focus({ preventScroll: true });
  }

  reveal() {
    this.slotAt(this.layout.cursor).scrollIntoView({ block: "nearest" });
  }

  drawZone(zone) {
    const held = this.layout.cards[zone.name];
    for (const part of this.form.querySelectorAll(`[data-with="${zone.name}"]`)) part.hidden = held === undefined;
    zone.element.toggleAttribute("data-closed", held === null);
    const places = held === undefined ? [] : this.layout.placesOf(zone.name);
    const slots = zone.element.children;
    while (slots.length > places.length) zone.element.lastElementChild.remove();
    while (slots.length < places.length) zone.element.append(newSlot(slots.length));
    for (const place of places) this.drawSlot(place, zone);
    if (zone.fills) this.drawCount(zone);
  }

  drawSlot(place, zone) {
    const { layout } = this;
    const slot = this.slotAt(place);
    const content = layout.cardAt(place);
    const card = isCard(content) ? content : null;
    const face = card ?? (content ? "gap" : zone.empty);
    const label = this.labels[zone.name]?.[place.at];
    if (label?.html) slot.innerHTML = label.html;
    else if (slot.dataset.face !== face) slot.replaceChildren(this.face(face).cloneNode(true));

    const current = samePlace(place, layout.cursor);
    const fault = layout.faultAt(place);
    const holds = card ? this.nameOfCard(card) : content?.text || "empty";
    const remarks = [fault, card && layout.isLocked(place) && "locked", label?.text, label?.best && "best"];
    setAttributes(slot, {
      "data-face": label?.html ? null : face,
      "data-card": card,
      "data-typed": null,
      "data-fault": fault,
      "data-locked": layout.isLocked(place) ? "" : null,
      "data-label": content && !card ? content.text || "?" : label?.html ? null : label?.text,
      "data-best": label?.best ? "" : null,
      "aria-current": current && !layout.resting ? "true" : null,
      "aria-label": [`${this.nameOfPlace(place)}: ${holds}`, ...remarks.filter(Boolean)].join(", "),
      tabindex: current ? 0 : -1,
    });
    slot.style.setProperty("--heat", label?.heat ?? null);
  }

  drawCount({ name, fills }) {
    const count = this.element.querySelector(".zone__count");
    if (!count) return;
    const held = this.layout.cards[name]?.length ?? 0;
    const blanks = this.layout.blanksIn(fills);
    count.textContent = held || blanks ? `${plural(held, "card")} for ${plural(blanks, "blank")}` : "No blanks";
    count.classList.toggle("zone__count--off", held !== blanks);
  }
}

function newSlot(at) {
  const slot = Object.assign(document.createElement("button"), { type: "button", className: "slot" });
  slot.dataset.at = at;
  return slot;
}

function setAttributes(element, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

function plural(count, noun) {
  return `${count}\u00a0${noun}${count === 1 ? "" : "s"}`;
}
