// Questions and passing remarks.

import { build, find } from "./dom.js";

const REMARK_MS = 8_000;
let remarkTimer = 0;

/**
 * @param {string} question
 * @param {string} detail
 * @param {{yes: string, no: string}} answers
 * @returns {Promise<boolean>}
 */
export function confirmed(question, detail, answers) {
  const no = build("button", { autofocus: true, onclick: () => dialog.close() }, answers.no);
  const yes = build(
    "button",
    { className: "danger", onclick: () => dialog.close("yes") },
    answers.yes,
  );
  const dialog = build(
    "dialog",
    { ariaLabel: question },
    build("h2", {}, question),
    build("p", {}, detail),
    build("div", { className: "buttons" }, no, yes),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/**
 * @param {string} text
 * @param {() => unknown} [undo]
 */
export function remark(text, undo) {
  const line = find("#remark", HTMLElement);
  const clear = () => line.replaceChildren();
  line.replaceChildren(text);
  if (undo)
    line.append(build("button", { className: "plain", onclick: () => (clear(), undo()) }, "Undo"));
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(clear, REMARK_MS);
}
