// Moves through a list of pages from the keyboard.

import { targetOf } from "./dom.js";

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

/** @param {HTMLInputElement} searchBox The list's first stop. */
export function handleListKeys(searchBox) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (targetOf(event, "dialog, select, [popover], form:not([role=search])")) return;
    if (event.target === searchBox && event.key !== "ArrowDown") return;
    const row = targetOf(event, ".pages > li");
    const step = STEPS[event.key];
    const titles = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".pages .title")]);
    if (event.key === "/") {
      searchBox.focus();
      searchBox.select();
    } else if (event.key === "x" && row) row.querySelector("input")?.click();
    else if (step && titles.length) {
      const next = titles.findIndex((title) => row?.contains(title)) + step;
      (next < 0 ? searchBox : titles[next])?.focus();
    } else return;
    event.preventDefault();
  });
}
