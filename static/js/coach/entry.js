// Entering a game for its review. The table and the box of moves are two views of one thing.

import { isTextField } from "../editor/keyboard.js";
import { editor, orderOfPlay, playOnTable } from "./game.js";

const box = editor.form.elements.moves;

function numberCards() {
  const order = orderOfPlay();
  const numbered = (card) => (order.includes(card) ? { text: String(order.indexOf(card) + 1) } : null);
  editor.label("board", (editor.layout.cards.board ?? []).map(numbered));
}

function onPaste(event) {
  if (isTextField(event.target)) return;
  event.stopPropagation();
  editor.willType("board");
  box.value = event.clipboardData.getData("text");
  editor.readText();
}

playOnTable({ everyCardIsAMove: true });
editor.addEventListener("change", numberCards);
box.addEventListener("change", () => editor.readText(["board"]));
document.addEventListener("paste", onPaste, { capture: true });
if (editor.form.querySelector(".refusal") && !editor.layout.cards.board) editor.boxes.unfold("moves");
numberCards();
