// A short message at the foot of the screen, which screen readers also speak.

const SHOWN_MS = 2500;
let timer;

export function toast(message) {
  const element = document.querySelector(".toast");
  element.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
}
