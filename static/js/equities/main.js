// The table of seats, on the card editor: seats come and go, and each shows its equity as it stands.

import { editor } from "../editor/main.js";
import { LiveEquities } from "./live.js";
import { Painter } from "./painter.js";

const FEWEST_SEATS = 2;

const { form } = editor;
const seats = [...form.querySelectorAll("[data-seat]")].map((element) => ({
  element,
  zone: element.dataset.with,
  box: form.elements[element.dataset.with],
  name: element.querySelector("input"),
}));
const inPlay = () => seats.filter(({ box }) => !box.disabled);
const hasRange = ({ zone }) => editor.layout.cards[zone] === null;
const painter = new Painter(document.querySelector(".painter"));
const live = new LiveEquities(editor, inPlay, hasRange);

// As if it had been typed, so that it is one step for Undo and the server says what it means.
function type(values) {
  editor.act(() => {
    for (const { zone } of seats) editor.willType(zone);
    editor.boxes.write(values());
  });
  editor.act(() => editor.readText());
}

// The later seats move up, so that a seat's number is always its place at the table.
function remove(seat) {
  type(() => {
    const rest = inPlay().filter((other, _, all) => other !== seat || all.length <= FEWEST_SEATS);
    const moved = seats.flatMap(({ zone, name }, at) => [
      [zone, rest[at]?.box.value ?? null],
      [name.name, rest[at]?.name.value ?? ""],
    ]);
    return Object.fromEntries(moved);
  });
}

// An empty grid takes a range away, but leaves a seat's cards alone.
function paint(seat) {
  const title = `Range of ${seat.name.value || seat.name.placeholder.toLowerCase()}`;
  painter.open(title, hasRange(seat) ? seat.box.value : "", (text) => {
    if (text || hasRange(seat)) type(() => ({ [seat.zone]: text }));
  });
}

function update() {
  for (const seat of seats) {
    seat.element.querySelector("[data-remove]").hidden = inPlay().length <= FEWEST_SEATS;
    seat.element.querySelector("[data-paint]").hidden = form.elements.game.value !== "holdem" && !hasRange(seat);
  }
  live.update();
}

for (const seat of seats) {
  // A second click would land on the seat that has just moved up.
  seat.element.querySelector("[data-remove]").addEventListener("click", ({ detail }) => detail < 2 && remove(seat));
  seat.element.querySelector("[data-paint]").addEventListener("click", () => editor.act(() => paint(seat)));
  seat.name.addEventListener("change", update);
  seat.name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    seat.name.blur();
  });
}
editor.addEventListener("tap", (event) => {
  const seat = seats.find(({ zone }) => zone === event.detail.zone);
  if (!seat || !hasRange(seat)) return;
  event.preventDefault();
  paint(seat);
});
editor.addEventListener("change", update);
addEventListener("online", update);
update();
