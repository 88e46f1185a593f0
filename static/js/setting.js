// Setting a puzzle on the card editor: freeing cards, and hearing how many solutions there are.

import { editor } from "./editor/main.js";
import { toast } from "./toast.js";

const PAUSE_MS = 200;

const { form, layout } = editor;
const ties = document.getElementById("ties");
let asking;

function check() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  ties.textContent = "";
  const free = layout.cardsIn("remaining").length;
  if (!free || free !== layout.blanksIn("board") || layout.firstFault()) return;
  setTimeout(async () => {
    try {
      const response = await fetch(ties.dataset.check, { method: "POST", body: new FormData(form), signal });
      if (response.ok) ties.textContent = await response.text();
    } catch {
      // The puzzle's own page tells it too.
    }
  }, PAUSE_MS);
}

function lift() {
  editor.edit(() => {
    const place = layout.cursor;
    if (layout.resting || place.zone !== "board" || !layout.cardAt(place)) return toast("First choose a card on the board");
    layout.swap(place, layout.placesOf("remaining").at(-1));
    layout.resting = true;
  });
}

editor.addEventListener("change", check);
document.getElementById("lift").addEventListener("click", lift);
check();
