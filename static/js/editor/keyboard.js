// Typing a card ("qs"), and moving the cursor and the cards by key.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SKIPS = new Set(["-", ".", "?"]);

export function isTextField(element) {
  return element.matches("textarea, select, input:not([type=radio], [type=checkbox])");
}

export function listenToKeys(editor) {
  let typed = "";

  function type(character) {
    const slot = editor.table.slotAt(editor.layout.cursor);
    const begun = slot.hasAttribute("data-typed") ? typed : "";
    typed = [begun + character, character].find((text) => editor.picker.matching(text).length);
    if (!typed) {
      delete slot.dataset.typed;
      return false;
    }
    const keys = editor.picker.matching(typed);
    editor.table.focus();
    if (keys.length === 1) editor.pick(keys[0].value);
    else slot.dataset.typed = typed;
    return true;
  }

  function handle({ key, shiftKey, target }) {
    const halfTyped = editor.table.element.querySelector("[data-typed]");
    if (halfTyped && (key === "Escape" || key === "Backspace")) editor.draw();
    else if (key in ARROWS && target.matches(".slot")) move(editor, ARROWS[key], shiftKey);
    else if (key === "Backspace") editor.edit((layout) => layout.erase());
    else if (key === "Delete") editor.edit((layout) => layout.remove(layout.cursor));
    else if (SKIPS.has(key)) editor.edit((layout) => layout.skip());
    else if (key === "Enter" && target.matches(".slot")) editor.form.querySelector(".picker [tabindex='0']").focus();
    else if (key === " ") return target.matches(".slot"); // Between typed cards, it is no click.
    else return key.length === 1 && type(key.toUpperCase());
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (isTextField(event.target) || !event.target.matches("body, .editor *") || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== "z") return;
      editor.undo();
      event.preventDefault();
    } else if (handle(event)) {
      event.preventDefault();
    }
  });
}

function move(editor, direction, carrying) {
  const from = editor.layout.cursor;
  const to = neighbour(editor, direction);
  if (!to) return;
  if (carrying) editor.edit((layout) => layout.swap(from, to));
  else editor.select(to);
  editor.table.reveal();
}

// Sideways the places run in order. Up and down it is the next in line, or else the nearest.
function neighbour({ layout, table }, [across, down]) {
  const places = layout.places();
  const here = table.slotAt(layout.cursor);
  if (across) return places[places.findIndex((place) => table.slotAt(place) === here) + across];
  const origin = here.getBoundingClientRect();
  const offsets = places.map((place) => {
    const box = table.slotAt(place).getBoundingClientRect();
    return { place, ahead: Math.round(box.top - origin.top) * down, aside: Math.abs(box.left - origin.left) };
  });
  const beyond = offsets.filter(({ ahead }) => ahead > 0).sort((a, b) => a.ahead - b.ahead || a.aside - b.aside);
  return (beyond.find(({ aside }) => aside < origin.width / 2) ?? beyond[0])?.place;
}
