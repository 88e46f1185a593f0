// Starts the card editor on the board form or the comparison form.

import { listenToDrags } from "./drag.js";
import { restoreDraft, saveDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { isTextField, listenToKeys } from "./keyboard.js";
import { listenToPresets } from "./presets.js";
import { placeOfSlot } from "./table.js";

const TYPING_PAUSE_MS = 250;

const form = document.querySelector(".editor");
const editor = new Editor(form);

function shuffled(items) {
  return items
    .map((item) => ({ item, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}

// Fills each zone but for a few places, as many as its data-gaps range allows.
function deal(layout) {
  const deck = shuffled(editor.picker.deck());
  const cards = {};
  for (const { name, size, columns, fills, element } of layout.zones) {
    if (fills) cards[name] = deck.splice(0, cards[fills].filter((card) => !card).length);
    if (!size) continue;
    const [fewest, most] = element.dataset.gaps.split("-").map(Number);
    const gaps = fewest + Math.floor(Math.random() * (most - fewest + 1));
    const places = [...deck.splice(0, size - gaps), ...Array(gaps).fill(null)];
    cards[name] = columns ? shuffled(places) : places;
  }
  layout.load(cards);
}

function listenToTools() {
  const changes = {
    skip: (layout) => layout.skip(),
    erase: (layout) => layout.erase(),
    clear: (layout) => layout.load({}),
    deal,
  };
  form.addEventListener("click", ({ target }) => {
    const tool = target.closest("[data-tool]")?.dataset.tool;
    if (tool === "undo") editor.undo();
    else if (tool) editor.edit(changes[tool]);
    else if (target.matches(".slot")) editor.select(placeOfSlot(target));
  });
}

function listenToText() {
  let pending;
  for (const name of editor.boxes.names) {
    const box = form.elements[name];
    box.addEventListener("beforeinput", () => pending || editor.remember());
    box.addEventListener("input", () => {
      editor.awaitReading();
      clearTimeout(pending);
      pending = setTimeout(() => {
        pending = null;
        editor.readText(name);
      }, TYPING_PAUSE_MS);
    });
  }
}

// Text pasted onto the page itself goes to the box of the zone that the cursor is in.
function listenToPastes() {
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData.getData("text");
    if (isTextField(target) || !text) return;
    const { zone } = editor.layout.cursor;
    editor.remember();
    editor.boxes.write({ [zone]: text });
    editor.readText(zone);
  });
}

function start() {
  const refused = form.hasAttribute("data-refused");
  const first = JSON.parse(form.dataset.reading);
  editor.show(first);
  if (refused) saveDraft(form);
  else if (restoreDraft(form) || first.mistakes.length) editor.readText();

  const text = form.querySelector(".editor__text");
  if (!text.querySelector(".mistakes li")) text.open = false;
  form.querySelector(".notice")?.focus();
}

start();
listenToTools();
listenToText();
listenToPastes();
listenToKeys(editor);
listenToPresets(form);
listenToDrags(editor.table.element, (from, to) => editor.edit((layout) => layout.swap(from, to)));
form.addEventListener("input", () => saveDraft(form));
form.addEventListener("submit", () => saveDraft(form, { sent: true }));
form.addEventListener("change", () => {
  editor.picker.draw(editor.layout);
  saveDraft(form);
});
