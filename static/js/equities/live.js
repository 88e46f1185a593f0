// Asks the instant route about the table as it stands, and writes the answer beside the seats.

import { toast } from "../toast.js";

const PAUSE_MS = 80;
const RETRY_MS = 5000;
const TIME_LIMIT = 0.7; // Short of what the route allows, so that a slow count gives a sample.

function percentage({ equity, margin }) {
  if (margin) return `${(100 * equity).toFixed(2)}%`;
  if (equity === 0 || equity === 1) return `${100 * equity}%`;
  if (equity < 0.001 || equity > 0.999) return equity < 0.001 ? "<0.1%" : ">99.9%";
  return `${(100 * equity).toFixed(1)}%`;
}

export class LiveEquities {
  #asked = null;
  #request = null;
  #pause = null;

  constructor(editor, inPlay, hasRange) {
    Object.assign(this, { editor, inPlay, hasRange });
    this.reason = editor.form.querySelector("[data-instant]");
  }

  update() {
    const { form, layout } = this.editor;
    const { game, rules, board, dead } = form.elements;
    const seats = this.inPlay().map(({ box, name }) => ({ cards: box.value, name: name.value }));
    const body = JSON.stringify({ seats, game: game.value, rules: rules.value, board: board.value, dead: dead.value, time_limit: TIME_LIMIT });
    if (body === this.#asked) return;
    this.#asked = body;
    this.#request?.abort();
    clearTimeout(this.#pause);
    if (layout.firstFault() || !seats.some(({ cards }) => cards.trim())) return this.#show(null, "");
    form.toggleAttribute("data-stale", true);
    this.#pause = setTimeout(() => this.#ask(body), PAUSE_MS);
  }

  async #ask(body) {
    const { signal } = (this.#request = new AbortController());
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(this.reason.dataset.instant, { method: "POST", headers, body, signal });
      const answer = await response.json();
      if (response.ok) return this.#show(answer, [answer.reason, ...answer.notes.map(({ detail }) => detail)].join(" "));
      if (response.status === 400) return this.#show(null, this.#unsaid(answer.errors ?? [answer]));
      if (response.status === 422) return this.#show(null, "This takes too long to show here. Save it to have it counted.");
      this.#tryLater(answer.detail);
    } catch {
      if (!signal.aborted) this.#tryLater("The site is not answering. The equities will follow when it does.");
    }
  }

  #unsaid(errors) {
    const said = this.editor.boxes.mistakes.textContent;
    return errors.flatMap(({ detail }) => (said.includes(detail) ? [] : detail)).join(" ");
  }

  #tryLater(words) {
    if (words !== this.reason.textContent) toast(words); // On a phone the keys may hide the reason.
    this.#show(null, words);
    this.#asked = null;
    this.#pause = setTimeout(() => this.update(), RETRY_MS);
  }

  #show(result, words) {
    this.editor.form.removeAttribute("data-stale");
    this.reason.textContent = words;
    const most = Math.max(...(result?.seats ?? []).map(({ equity }) => equity));
    this.inPlay().forEach((seat, at) => {
      const found = result?.seats[at];
      const equity = seat.element.querySelector(".seat__equity");
      equity.textContent = found ? percentage(found) : "";
      equity.toggleAttribute("data-ahead", found?.equity === most);
      if (found?.margin) {
        const margin = ` ± ${Math.max(100 * found.margin, 0.01).toFixed(2)}%`;
        equity.append(Object.assign(document.createElement("small"), { textContent: margin }));
      }
      const hand = this.hasRange(seat) ? seat.box.value : found?.hand?.description;
      seat.element.querySelector(".seat__hand").textContent = hand ?? "";
    });
  }
}
