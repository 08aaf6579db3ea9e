// Lets the rows of a session be dragged into another order.

import { askHost } from "../shared/background-link.js";
import { remarkingFailure } from "../shared/dialogs.js";
import { targetOf } from "../shared/dom.js";

const ROW = "[data-session] > li";

export function handleDragging() {
  /** @type {HTMLElement | null} */
  let dragged = null;
  const unmark = () => document.querySelector("[data-drop]")?.removeAttribute("data-drop");
  document.addEventListener("dragstart", (event) => (dragged = targetOf(event, ROW)));
  document.addEventListener("dragend", () => (unmark(), (dragged = null)));
  document.addEventListener("dragover", (event) => {
    const row = targetOf(event, ROW);
    unmark();
    if (!row || !dragged) return;
    event.preventDefault();
    const isBelow = Number(row.dataset.position) > Number(dragged.dataset.position);
    row.dataset.drop = isBelow ? "below" : "above";
  });
  document.addEventListener("drop", (event) => {
    const row = targetOf(event, ROW);
    if (!row || !dragged) return;
    event.preventDefault();
    const name = row.parentElement?.dataset.session ?? "";
    const [urls, position] = [[dragged.dataset.url ?? ""], Number(row.dataset.position)];
    void remarkingFailure(() => askHost({ type: "save_session", name, urls, position }));
  });
}
