// Starts the card editor on the page's form. A page's own script imports `editor` from here.

import { listenToDrags } from "./drag.js";
import { restoreDraft, saveChoices, saveDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { isTextField, listenToKeys } from "./keyboard.js";
import { listenToPresets } from "./presets.js";
import { placeOfSlot } from "./table.js";
import { listenToTools } from "./tools.js";

const TYPING_PAUSE_MS = 250;

const form = document.querySelector(".editor");
export const editor = new Editor(form);
const isBox = (control) => editor.boxes.names.includes(control.name);

function listenToText() {
  let pause;
  let replacesAll = false;
  form.addEventListener("beforeinput", ({ target }) => {
    if (!isBox(target)) return;
    replacesAll = target.selectionEnd - target.selectionStart === target.value.length;
    editor.willType(target.name);
  });
  form.addEventListener("input", ({ target, inputType }) => {
    if (!isBox(target)) return;
    editor.willType(target.name);
    if (replacesAll && inputType === "insertFromPaste") editor.pastedInto(target);
    clearTimeout(pause);
    pause = setTimeout(() => editor.readText(), TYPING_PAUSE_MS);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData.getData("text");
    if (text && editor.picker.exists && !isTextField(target)) editor.paste(text);
  });
  addEventListener("online", () => editor.readText());
}

// A refusal leads to the place on the table, and not to a box in a shut fold.
function pointAt(name) {
  if (!editor.layout.cards[name]) return editor.boxes.unfold(name);
  editor.layout.seek(name);
  editor.draw();
}

function listenToRefusal() {
  form.querySelector(".refusal")?.addEventListener("click", (event) => {
    const name = event.target.closest("a")?.parentElement.dataset.field;
    if (!editor.layout.cards[name]) return;
    event.preventDefault();
    pointAt(name);
    editor.table.focus();
    editor.table.reveal();
  });
}

function start() {
  const first = JSON.parse(form.dataset.reading);
  for (const { name, optional } of editor.layout.zones) {
    form.elements[name].disabled = optional && !form.elements[name].value;
  }
  const refused = form.hasAttribute("data-refused");
  const drafted = !refused && restoreDraft(form);
  editor.show(first);
  form.querySelector(".editor__text")?.removeAttribute("open");
  if (refused) {
    const fields = [...form.querySelectorAll(".refusal [data-field]")].map(({ dataset }) => dataset.field);
    fields.filter((name) => editor.layout.zone(name)).slice(0, 1).forEach(pointAt);
    saveDraft(form);
  } else if (drafted || first.mistakes.length) {
    editor.readText(editor.boxes.names);
  }
}

start();
listenToText();
listenToRefusal();
listenToTools(editor);
listenToKeys(editor);
listenToPresets(form);
listenToDrags(editor.table.element, (from, to) => editor.swap(from, to));
form.addEventListener("click", ({ target }) => target.matches(".slot") && editor.tap(placeOfSlot(target)));
form.addEventListener("change", ({ target }) => {
  if (target.closest("[data-remember]")) saveChoices(form);
  if (!isBox(target) && target.type !== "text") editor.optionsChanged();
});
form.addEventListener("input", () => saveDraft(form));
form.addEventListener("submit", () => saveDraft(form, { sending: true }));
editor.addEventListener("change", () => saveDraft(form));
