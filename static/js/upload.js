// The upload form. A file that is too large is refused here, before the wait for its upload.

import { listenToPresets } from "./editor/presets.js";

const form = document.getElementById("upload");
const { file } = form.elements;

form.addEventListener("submit", (event) => {
  const size = file.files[0]?.size ?? 0;
  if (size <= Number(file.dataset.mostBytes)) return;
  event.preventDefault();
  const mistake = document.createElement("li");
  mistake.textContent = `This file is larger than ${file.dataset.most}. Split it into smaller ones.`;
  document.getElementById(`${file.id}_error`).replaceChildren(mistake);
  file.focus();
});
listenToPresets(form);
