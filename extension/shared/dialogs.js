// Questions and passing remarks.

import { build, find } from "./dom.js";
import { SourError } from "./errors.js";

const REMARK_MS = 8_000;
const LONGEST_NAME = 200;
let remarkTimer = 0;

/**
 * @param {string} question
 * @param {Node[]} body
 * @param {HTMLButtonElement} yes
 * @param {string} refusal
 * @returns {Promise<boolean>}
 */
function put(question, body, yes, refusal) {
  const no = build("button", { onclick: () => dialog.close() }, refusal);
  no.type = "button";
  const buttons = build("div", { className: "buttons" }, no, yes);
  const form = build("form", {}, build("h2", {}, question), ...body, buttons);
  const dialog = build("dialog", { ariaLabel: question }, form);
  form.onsubmit = (event) => (event.preventDefault(), dialog.close("yes"));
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
 * @param {string} question
 * @param {string} detail
 * @param {{yes: string, no: string}} answers
 */
export const confirmed = (question, detail, { yes, no }) =>
  put(question, [build("p", {}, detail)], build("button", { className: "danger" }, yes), no);

/**
 * Empty if the person cancels.
 * @param {string} question
 * @param {string} value
 * @param {Promise<string[]>} offered
 */
export async function asked(question, value, offered) {
  const field = build("input", { value, ariaLabel: question, maxLength: LONGEST_NAME });
  Object.assign(field, { required: true, autocomplete: "off" }).setAttribute("list", "offered");
  const list = build("datalist", { id: "offered" });
  const fill = (/** @type {string[]} */ names) =>
    list.append(...names.map((name) => build("option", { value: name })));
  void Promise.allSettled([offered.then(fill)]);
  const yes = build("button", { className: "primary" }, "Save");
  const answer = put(question, [field, list], yes, "Cancel");
  field.select();
  return (await answer) ? field.value.trim() : "";
}

/**
 * @param {string} text
 * @param {() => unknown} [undo]
 */
export function remark(text, undo) {
  const line = find("#remark", HTMLElement);
  const clear = () => line.replaceChildren();
  line.replaceChildren(text);
  if (undo) {
    const onclick = () => (clear(), remarkingFailure(undo));
    line.append(build("button", { className: "plain", onclick }, "Undo"));
  }
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(clear, REMARK_MS);
}

/** @param {() => unknown} work */
export async function remarkingFailure(work) {
  try {
    await work();
  } catch (error) {
    remark(SourError.from(error).message);
  }
}
