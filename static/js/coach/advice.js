// Asks the server for advice whenever the table changes, and lays the values on the blanks.

import { DOUBLE_TAP_MS, HAND, cardInHand, editor, isOver, isPlacing, playOnTable } from "./game.js";

const PATIENCE_MS = 15000;
const POLL_MS = 300;
const RETRY_MS = 3000;

const { form, layout, table } = editor;
const outlook = form.querySelector(".outlook");
const part = (name) => outlook.querySelector(`[data-when=${name}]`);
const send = form.querySelector(".editor__send");
const saveLabel = send.textContent;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let version = 0; // Counts changes, so that a late answer is not laid on another position.
let answer = null;
let guess = null; // The blank that was chosen before the values were shown, and when.
let job = null;
let isAsking = false;
let isReachable = true;

const isGuessing = () => form.elements.guess.checked && cardInHand() && !guess;

async function request() {
  const body = new FormData(form);
  body.set("job", job ?? "");
  try {
    const response = await fetch(outlook.dataset.look, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

// One request at a time, until the answer is for the table as it stands.
async function ask() {
  if (isAsking) return;
  isAsking = true;
  while (!answer || answer.job) {
    const asked = version;
    const reply = await request();
    isReachable = Boolean(reply);
    if (reply) job = reply.job;
    if (asked !== version) continue;
    answer = reply;
    show();
    if (!reply || reply.job) await pause(reply ? POLL_MS : RETRY_MS);
  }
  isAsking = false;
}

function show() {
  const isHidden = isGuessing() && !answer?.job && isReachable;
  part("guessing").hidden = !isHidden;
  part("unreachable").hidden = isReachable;
  part("advised").hidden = isHidden || !isReachable;
  part("guessed").textContent = (guess && answer?.verdicts[guess.at]) ?? "";
  for (const slot of layout.zone("board").element.children) slot.toggleAttribute("data-guessed", Number(slot.dataset.at) === guess?.at);
  outlook.setAttribute("aria-busy", !answer);
  send.textContent = isOver() ? "Review the game" : saveLabel;
  if (!answer) return;
  part("advised").innerHTML = answer.panel;
  if (!isHidden && answer.best !== null) showValues();
}

function showValues() {
  const focused = document.activeElement;
  editor.label("board", answer.labels);
  if (focused === table.slotAt(HAND)) table.slotAt({ zone: "board", at: answer.best }).focus({ preventScroll: true });
  else if (focused.matches(".slot")) focused.focus({ preventScroll: true });
  const words = [...outlook.querySelectorAll(".outlook__verdict, .outlook__best, .outlook__reason")];
  document.getElementById("announcer").textContent = words.map(({ textContent }) => textContent).join("\n");
}

function refresh() {
  version += 1;
  answer = guess = null;
  show();
  if (!isOver()) ask();
}

// On a phone the advice takes the picker's place for as long as a card waits to be placed.
const showState = () => outlook.toggleAttribute("data-placing", isPlacing());
new MutationObserver(showState).observe(table.element, { subtree: true, attributeFilter: ["aria-current", "data-card"] });

playOnTable({ everyCardIsAMove: false });
editor.addEventListener("change", refresh);
editor.addEventListener("move", () => isOver() && form.requestSubmit());
editor.addEventListener("placing", (event) => {
  if (guess && event.timeStamp - guess.time < DOUBLE_TAP_MS) event.preventDefault();
  if (!isGuessing() || !isReachable || layout.blanksIn("board") === 1) return;
  event.preventDefault();
  guess = { at: event.detail, time: event.timeStamp };
  show();
});
refresh();
showState();
