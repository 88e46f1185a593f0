// Dragging a card onto another place swaps the two, with a mouse or a finger.

import { placeOfSlot } from "./table.js";

const LEAST_DRAG_PX = 6;

export function listenToDrags(table, onSwap) {
  table.addEventListener("pointerdown", (down) => {
    const slot = down.target.closest(".slot[data-card]");
    if (slot && down.isPrimary && down.button === 0) drag(slot, down, onSwap);
  });
}

function drag(slot, down, onSwap) {
  const ended = new AbortController();
  const on = (type, listener) => document.addEventListener(type, listener, { signal: ended.signal });
  let ghost;
  let target;

  function aimAt(next) {
    target?.classList.remove("slot--target");
    target = next === slot ? null : next;
    target?.classList.add("slot--target");
  }

  function end() {
    ended.abort();
    ghost?.remove();
    slot.classList.remove("slot--lifted");
    aimAt(null);
  }

  on("pointermove", ({ clientX: x, clientY: y }) => {
    if (!ghost && Math.hypot(x - down.clientX, y - down.clientY) < LEAST_DRAG_PX) return;
    ghost ??= lift(slot);
    Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
    aimAt(slotUnder(x, y));
  });
  on("pointercancel", end);
  on("pointerup", () => {
    const dropped = target;
    end();
    if (dropped) onSwap(placeOfSlot(slot), placeOfSlot(dropped));
  });
}

function lift(slot) {
  const ghost = slot.firstElementChild.cloneNode(true);
  ghost.classList.add("card--dragged");
  ghost.style.width = `${slot.offsetWidth}px`;
  slot.classList.add("slot--lifted");
  return document.body.appendChild(ghost);
}

// Anywhere on a tray counts as its free place.
function slotUnder(x, y) {
  const element = document.elementFromPoint(x, y);
  return element?.closest(".slot") ?? element?.closest(".zone--tray")?.lastElementChild;
}
