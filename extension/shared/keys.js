// Works a page from the keyboard: moves through its lists, and presses what has a `data-key`.

import { targetOf } from "./dom.js";

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };
const FIELDS = "input:not([type=checkbox]), textarea, select";
const STOPS = ".pages .title, [data-stop]";

/**
 * @param {ParentNode | null} root
 * @param {string} selector
 */
const shown = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...(root?.querySelectorAll(selector) ?? [])]).filter((element) =>
    element.checkVisibility(),
  );

/**
 * The focused row's own control comes before the page's.
 * @param {string} keys
 * @param {HTMLElement | null} row
 */
function press(keys, row) {
  const selector = `[data-key="${CSS.escape(keys)}"]`;
  const control = shown(row, selector)[0] ?? shown(document, `${selector}:not(.pages *)`)[0];
  if (control?.matches(FIELDS)) control.focus();
  else control?.click();
  return Boolean(control);
}

/** @param {HTMLInputElement} searchBox The list's first stop. */
export function handleKeys(searchBox) {
  let prefix = "";
  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, isComposing, defaultPrevented } = event;
    if (ctrlKey || metaKey || altKey || isComposing || defaultPrevented || key === "Shift") return;
    if (targetOf(event, "dialog, [popover]")) return;
    const field = targetOf(event, FIELDS);
    if (field && key === "Escape" && (field !== searchBox || !searchBox.value)) return field.blur();
    if (field && (field !== searchBox || key !== "ArrowDown")) return;
    const keys = prefix + key;
    prefix = keys === "g" ? "g " : "";
    const row = targetOf(event, ".pages > li, [data-stop]");
    const stops = STEPS[keys] ? shown(document, STOPS) : [];
    if (keys === "/") {
      searchBox.focus();
      searchBox.select();
    } else if (stops.length) {
      const next = stops.findIndex((stop) => row?.contains(stop)) + Number(STEPS[keys]);
      (next < 0 ? searchBox : stops[next])?.focus();
    } else if (!press(keys, row)) return;
    event.preventDefault();
  });
}
