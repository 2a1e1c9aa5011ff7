// Keeps the view in the page's address, so that a reload or a link comes back to it.

/** @typedef {Record<string, HTMLInputElement | HTMLSelectElement>} Controls */

/** @param {Controls[string]} control */
function isCheckbox(control) {
  return control instanceof HTMLInputElement;
}

/**
 * @param {Controls} controls checkboxes and selects
 * @param {{ tick: number, decision?: number }} time
 */
export function writeAddress(controls, { tick, decision }) {
  const parts = new URLSearchParams({ tick: String(tick) });
  if (decision !== undefined) parts.set("decision", String(decision));
  for (const [name, control] of Object.entries(controls)) {
    if (!isCheckbox(control)) {
      if (control.selectedIndex > 0) parts.set(name, control.value);
    } else if (control.checked !== control.defaultChecked) parts.set(name, String(control.checked));
  }
  if (location.hash !== `#${parts}`) history.replaceState(null, "", `#${parts}`);
}

/**
 * Sets `controls` from the address, and returns its time. What is missing or wrong is NaN.
 * @param {Controls} controls
 */
export function readAddress(controls) {
  const parts = new URLSearchParams(location.hash.slice(1));
  for (const [name, control] of Object.entries(controls)) {
    const value = parts.get(name);
    if (isCheckbox(control)) {
      control.checked = value === null ? control.defaultChecked : value === "true";
    } else {
      const index = [...control.options].findIndex((option) => option.value === value);
      control.selectedIndex = Math.max(index, 0);
    }
  }
  /** @param {string} name */
  const number = (name) => Number.parseInt(parts.get(name)?.replaceAll(",", "") ?? "", 10);
  return { tick: number("tick"), decision: number("decision") };
}
