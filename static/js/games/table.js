// A game in play. A move shows at once, with the scores that the page came with, and is kept until
// the site has confirmed it. Only the site knows the rules and the next card.

import { Idiomorph } from "../../vendor/idiomorph-0.8.0/idiomorph.esm.js";
import { listenToKeys } from "./keys.js";

const PATIENCE_MS = 6000;
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 3000;
const LAST_LOOK_MS = 700;
const KEPT = "Your move is kept, and will be sent as soon as the site answers.";

const table = document.getElementById("table");
const part = (id) => document.getElementById(id);
const turnOf = (form) => Number(form.dataset.turn);
const say = (words) => (part("word").textContent = words);

let unsent = null;
let requests = Promise.resolve();

// Storage may be blocked or full. A move then lasts only as long as the page.
function storage(action, ...values) {
  try {
    return localStorage[action](table.action, ...values);
  } catch {
    return null;
  }
}

function animate(element, from, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element?.animate([{ ...from, offset: 0 }], { duration, easing: "ease-out" });
}

// One request at a time, so that replies come in order. It gives the status and any new table.
function ask(values) {
  const request = async () => {
    const body = values && new URLSearchParams({ ...Object.fromEntries(new FormData(table)), ...values });
    const response = await fetch(table.action, {
      method: body ? "POST" : "GET",
      body,
      headers: { "X-Requested-With": "fetch" },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.status === 404) location.reload();
    return { status: response.status, next: page.getElementById("table") };
  };
  return (requests = requests.then(request).catch(() => ({})));
}

function show(next) {
  const isNewTurn = turnOf(next) !== turnOf(table);
  Idiomorph.morph(table, next);
  if (!isNewTurn) return;
  animate(part("hand").firstElementChild, { transform: "scaleX(0.1)" }, 130);
  part("announcer").textContent = table.dataset.spoken;
  if (table.hasAttribute("data-finished")) setTimeout(() => location.reload(), LAST_LOOK_MS);
}

function lay(square) {
  const card = part("hand").firstElementChild;
  const [from, to] = [card, square].map((element) => element.getBoundingClientRect());
  part("hand").replaceChildren(part("face-down").content.cloneNode(true));
  for (const heat of table.querySelectorAll(".heat")) heat.outerHTML = '<span class="gap"></span>';
  table.querySelector(".square--last")?.classList.remove("square--last");
  square.classList.add("square--last");
  square.replaceChildren(card);
  animate(card, { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})` }, 140);
  part("total").textContent = square.dataset.total;
  for (const line of square.dataset.lines.split(" ")) {
    const [now, then] = table.querySelectorAll(`[data-line="${line}"] .tally__score`);
    if (!now) continue;
    [now.hidden, then.hidden] = [true, false];
    if (Number(then.dataset.points) > Number(now.dataset.points)) cheer(line, then.parentElement);
  }
  say("");
}

// A line that gains lights up, so that the eye need not leave the board to see it.
function cheer(line, tally) {
  const glow = { boxShadow: `0 0 0.5rem 0.25rem ${getComputedStyle(table).getPropertyValue("--brass")}` };
  for (const card of table.querySelectorAll(`[data-lines~="${line}"] .card`)) animate(card, glow, 800);
  for (const figure of [tally, part("total")]) animate(figure, { transform: "scale(1.5)" }, 400);
}

function pauseUntilOnline(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { once: true });
  });
}

async function play(square) {
  unsent = { turn: turnOf(table), cell: square.value };
  storage("setItem", JSON.stringify(unsent));
  lay(square);
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const { status, next } = await ask(unsent);
    if (next && (status === 200 || status === 409)) {
      unsent = null;
      storage("removeItem");
      return show(next);
    }
    if (status === 403) return say("The site no longer knows this page. Reload it: your move is kept.");
    say(`${status === 429 ? "The site is busy." : "No connection."} ${KEPT}`);
    await pauseUntilOnline(pause);
  }
}

async function hint({ dataset }) {
  if (dataset.warning && !confirm(dataset.warning)) return;
  const { next } = await ask({ turn: turnOf(table), hint: "on" });
  if (unsent) return;
  if (next) show(next);
  else say("The coach cannot be reached. Try again in a moment.");
}

async function catchUp() {
  if (unsent || document.hidden) return;
  const { next } = await ask();
  if (next && !unsent && turnOf(next) > turnOf(table)) show(next);
}

table.addEventListener("submit", (event) => {
  event.preventDefault();
  if (unsent || table.hasAttribute("data-finished")) return;
  (event.submitter.name === "cell" ? play : hint)(event.submitter);
});
listenToKeys(table);

// Another tab may have played, or Back may have brought an old page.
document.addEventListener("visibilitychange", catchUp);
addEventListener("storage", ({ key, newValue }) => key === table.action && !newValue && catchUp());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") catchUp();
});

const kept = JSON.parse(storage("getItem"));
if (kept?.turn === turnOf(table)) play(part(`square-${kept.cell}`));
else if (kept?.turn < turnOf(table)) storage("removeItem");
