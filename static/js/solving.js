// Solving a puzzle on the card editor. The server scores each position.

import { editor } from "./editor/main.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 3000;
const MOST_ACROSS = 8;

const { form, layout } = editor;
const table = editor.table.element;
const gaps = layout.placesOf("board").filter((place) => !layout.isLocked(place));
let asking;

async function score() {
  asking?.abort();
  const mine = (asking = new AbortController());
  const query = new URLSearchParams(gaps.map((place) => ["card", layout.cardAt(place) ?? ""]));
  table.toggleAttribute("data-stale", true);
  try {
    const signal = AbortSignal.any([mine.signal, AbortSignal.timeout(PATIENCE_MS)]);
    const response = await fetch(`${form.dataset.score}?${query}`, { signal });
    if (response.status === 404) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    show(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    if (mine.signal.aborted) return;
    table.querySelector(".puzzle__verdict").textContent = "The site is not answering. The score will follow.";
    setTimeout(() => mine.signal.aborted || score(), RETRY_MS);
  }
}

function show(parts) {
  for (const part of [...parts.body.children]) document.getElementById(part.id).replaceWith(part);
  table.removeAttribute("data-stale");
  document.getElementById("announcer").textContent = document.getElementById("score").textContent;
}

function startAgain() {
  editor.edit(() => {
    layout.clear();
    layout.load({ remaining: form.dataset.free.split(" ") });
    layout.resting = true;
  });
}

// Going from one card in the tray to another is a change of mind, and no swap.
editor.addEventListener("tap", (event) => {
  const { zone, at, card } = event.detail;
  if (zone !== "remaining" || layout.cursor.zone !== zone || layout.cursor.at === at || !card) return;
  event.preventDefault();
  editor.select({ zone, at });
});
table.style.setProperty("--across", gaps.length > MOST_ACROSS ? Math.ceil(gaps.length / 2) + 1 : gaps.length);
editor.addEventListener("change", score);
document.getElementById("again").addEventListener("click", startAgain);
