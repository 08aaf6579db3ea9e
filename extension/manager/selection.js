// Selecting pages in a list, and what can be done with them.

import { offerToForget } from "../shared/actions.js";
import { counted } from "../shared/words.js";

/** @typedef {import("../shared/pane.js").Pane} Pane */

/**
 * Bring the list's toolbar into line with its ticks.
 * @param {Pane} pane
 */
export function paintSelection(pane) {
  const all = document.querySelector("#select-all");
  if (!(all instanceof HTMLInputElement)) return;
  const count = pane.ticked().length;
  all.checked = count === pane.boxes().length;
  all.indeterminate = count > 0 && !all.checked;
  for (const element of document.querySelectorAll("[data-when]")) {
    element.toggleAttribute(
      "hidden",
      (element.getAttribute("data-when") === "selected") !== count > 0,
    );
  }
  document.querySelector("[data-action=compare]")?.toggleAttribute("hidden", count !== 2);
  document.querySelector("#selected")?.replaceChildren(`${count} selected`);
}

/** @param {Pane} pane */
export function handleSelection(pane) {
  /** @type {HTMLInputElement | undefined} */
  let anchor;
  document.addEventListener("click", ({ target, shiftKey }) => {
    if (!(target instanceof HTMLInputElement) || !target.matches("[name=url], #select-all")) return;
    const boxes = pane.boxes();
    const ends = [boxes.indexOf(anchor ?? target), boxes.indexOf(target)];
    const range =
      shiftKey && !ends.includes(-1) ? boxes.slice(Math.min(...ends), Math.max(...ends) + 1) : [];
    for (const box of target.id === "select-all" ? boxes : range) box.checked = target.checked;
    anchor = target;
    paintSelection(pane);
  });
}

/**
 * @param {Pane} pane
 * @param {(address: string) => void} go
 */
export function selectionActions(pane, go) {
  return {
    compare() {
      const [page, other] = pane.ticked();
      go(`?${new URLSearchParams({ view: "compare", page, other })}`);
    },
    forgetSelected() {
      const urls = pane.ticked();
      return offerToForget({ urls }, `Forget the ${counted(urls.length, "selected page")}?`);
    },
  };
}
