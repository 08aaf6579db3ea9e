// Shows a bar for as long as something keeps pages from reaching the library.

import { callBackground } from "./background-link.js";
import { onChange } from "./changes.js";
import { build, find } from "./dom.js";

async function paint() {
  const { warning, connected, lost } = await callBackground("health");
  const bar = find("#warning", HTMLElement);
  /**
   * @param {string} label
   * @param {"reconnect" | "dismissLosses"} call
   */
  const button = (label, call) =>
    build("button", { className: "plain", onclick: () => callBackground(call) }, label);
  // A bar that is drawn again is read out again.
  if ((bar.firstChild?.textContent ?? "") === warning) return;
  bar.replaceChildren(...(warning ? [warning] : []));
  if (warning && !connected) bar.append(button("Try again", "reconnect"));
  if (lost) bar.append(button("Dismiss", "dismissLosses"));
}

export function showWarnings() {
  onChange(["health"], paint);
  void paint();
}
