// A preset is a button whose data-preset holds values for some of the form's controls.

export function listenToPresets(form) {
  const presets = [...form.querySelectorAll("[data-preset]")].map((button) => ({
    button,
    settings: Object.entries(JSON.parse(button.dataset.preset)).map(([name, value]) => ({
      control: form.elements[name],
      property: typeof value === "boolean" ? "checked" : "value",
      value,
    })),
  }));

  function show() {
    for (const { button, settings } of presets) {
      const holds = settings.every(({ control, property, value }) => control[property] === value);
      button.setAttribute("aria-pressed", holds);
    }
    for (const echo of form.querySelectorAll("[data-echo]")) echo.textContent = chosenIn(echo.closest("details"));
  }

  for (const { button, settings } of presets) {
    button.addEventListener("click", () => {
      for (const { control, property, value } of settings) control[property] = value;
      form.dispatchEvent(new Event("change"));
    });
  }
  form.addEventListener("change", show);
  show();
}

// What is chosen inside a fold, in a few words, so that it shows while the fold is shut.
function chosenIn(fold) {
  return [...fold.querySelectorAll("[data-short]:checked")].map(({ dataset }) => dataset.short).join(", ");
}
