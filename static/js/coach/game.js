// A game on the card editor: a card is picked into the hand, and a tap on a blank places it.
//
// The box `moves` keeps the order of play. It follows the board, so a card that is dragged or
// replaced afterwards keeps its turn.

import { saveDraft } from "../editor/draft.js";
import { isCard, samePlace } from "../editor/layout.js";
import { editor } from "../editor/main.js";
import { ARROWS, neighbour } from "../editor/neighbours.js";
import { placeOfSlot } from "../editor/table.js";

export const DOUBLE_TAP_MS = 450;

const { form, layout, table } = editor;
const box = form.elements.moves;
const { size, columns } = layout.zone("board");

export { editor };
export const HAND = { zone: "card", at: 0 };
export const cardInHand = () => (isCard(layout.cardAt(HAND)) ? layout.cardAt(HAND) : null);
export const orderOfPlay = () => box.value.match(/\b\w[SHDC]\b/g) ?? [];
export const isOver = () => orderOfPlay().length === size && !layout.firstFault();
// The next tap on a blank will place the card.
export const isPlacing = () => Boolean(cardInHand()) && samePlace(layout.cursor, HAND) && !layout.firstFault();

const stateNow = () => ({ board: [...(layout.cards.board ?? [])], hand: cardInHand(), moves: box.value });
let last = stateNow();
let placed = { at: null, time: 0 };

function movesText(order) {
  const cells = order.map((card) => layout.cards.board.indexOf(card)).filter((at) => at >= 0);
  return cells.map((at) => `${layout.cards.board[at]} ${Math.floor(at / columns) + 1} ${(at % columns) + 1}`).join(", ");
}

// A lone new card is a move if it came from the hand or a game is under way. Otherwise a position
// is being laid out, in no particular order.
function followBoard(everyCardIsAMove) {
  const { board } = layout.cards;
  const come = board.filter((card) => isCard(card) && !last.board.includes(card));
  const replaced = last.board[board.indexOf(come[0])];
  let order = orderOfPlay();
  if (come.every((card) => order.includes(card)) && movesText(order) === box.value) return false;
  if (come.length > 1) order = [];
  const isMove = come.length === 1 && !replaced && (come[0] === last.hand || order.length > 0 || everyCardIsAMove);
  if (isMove) order.push(come[0]);
  else if (replaced) order = order.map((card) => (card === replaced ? come[0] : card));
  box.value = movesText(order);
  return isMove;
}

function showTurn() {
  const count = layout.cardsIn("board").length;
  form.querySelector("[data-turn]").textContent = count < size ? `Card ${count + 1} of\u00a0${size}` : "Full";
}

function onTap(event) {
  const { zone, at, card } = event.detail;
  if (zone !== "board") return;
  // The second half of a double tap would select the card, for the next pick to replace.
  if (card && at === placed.at && event.timeStamp - placed.time < DOUBLE_TAP_MS) return event.preventDefault();
  if (card || !cardInHand() || layout.isLocked({ zone, at })) return;
  event.preventDefault();
  if (!editor.dispatchEvent(new CustomEvent("placing", { detail: at, cancelable: true }))) return;
  placed = { at, time: event.timeStamp };
  editor.edit(() => layout.swap(HAND, { zone, at }));
}

// With a card in hand the arrows move only the focus, so that typing still replaces that card.
function onKey(event) {
  const { key, target } = event;
  if (!isPlacing() || !target.matches(".slot") || event.shiftKey || event.altKey) return;
  if (!(key in ARROWS || key === "Enter" || key === " ")) return;
  event.preventDefault();
  event.stopPropagation();
  const slots = [...layout.zone("board").element.children];
  if (!slots.includes(target)) slots[layout.cards.board.indexOf(null)]?.focus();
  else if (key in ARROWS) neighbour(slots, target, ARROWS[key])?.focus();
  else editor.tap(placeOfSlot(target));
}

// The editor then also tells of `placing`, which can be cancelled, and of each `move`.
export function playOnTable({ everyCardIsAMove }) {
  editor.addEventListener("change", () => {
    // Undo and the server bring moves of their own.
    const isMove = layout.cards.board && box.value === last.moves && followBoard(everyCardIsAMove);
    const hasDrawn = cardInHand() && cardInHand() !== last.hand;
    last = stateNow();
    if ((isMove || hasDrawn) && !layout.firstFault()) editor.select(HAND);
    if (hasDrawn && !document.activeElement.matches("textarea")) table.element.scrollIntoView({ block: "nearest" });
    if (hasDrawn && document.activeElement.matches(".picker :focus-visible")) table.focus();
    showTurn();
    saveDraft(form); // again, now that it has the moves
    if (isMove) editor.dispatchEvent(new Event("move"));
  });
  editor.addEventListener("tap", onTap);
  document.addEventListener("keydown", onKey, { capture: true });
  showTurn();
  if (layout.firstFault() || form.querySelector(".refusal")) return;
  if (cardInHand()) editor.select(HAND);
  if (cardInHand() || orderOfPlay().length) table.element.scrollIntoView({ block: "nearest" });
}
