// The upload form. It shows how the chosen files will be read, before anything is stored.

import { listenToPresets } from "./editor/presets.js";

const form = document.getElementById("upload");
const reading = document.getElementById("reading");
const { file } = form.elements;
const UNREAD_FIELDS = ["title", "unlisted"];

let asking = null;

// Files that are too large are refused here, before the wait for their upload.
function fits() {
  const size = [...file.files].reduce((sum, each) => sum + each.size, 0);
  if (size <= Number(file.dataset.mostBytes)) return true;
  const mistake = document.createElement("li");
  mistake.textContent =
    file.files.length > 1
      ? `These files come to more than ${file.dataset.most}. Send them as a zip.`
      : `This file is larger than ${file.dataset.most}. Split it into smaller ones.`;
  document.getElementById(`${file.id}_error`).replaceChildren(mistake);
  return false;
}

function show(html) {
  const focused = reading.contains(document.activeElement) && document.activeElement.id;
  reading.innerHTML = html;
  reading.hidden = !html.trim();
  reading.removeAttribute("aria-busy");
  if (focused) document.getElementById(focused)?.focus();
}

async function read() {
  asking?.abort();
  if (!file.files.length || !fits()) return show("");
  const { signal } = (asking = new AbortController());
  reading.setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(form.dataset.reader, { method: "POST", body: new FormData(form), signal });
    if (!reply.ok) throw new Error(reply.statusText);
    show(await reply.text());
  } catch {
    if (signal.aborted) return;
    // Roles that were chosen stay, since the upload still heeds them.
    if (reading.querySelector("select")) reading.removeAttribute("aria-busy");
    else show('<p class="hint">The reading cannot be shown just now. You can still upload.</p>');
  }
}

form.addEventListener("change", ({ target }) => {
  if (UNREAD_FIELDS.includes(target.name)) return;
  if (target === file || target.name === "kind") show(""); // the roles were those of other columns
  read();
});
form.addEventListener("submit", (event) => {
  if (fits()) return;
  event.preventDefault();
  file.focus();
});
addEventListener("pageshow", read);
addEventListener("online", read);
listenToPresets(form);
