// Sends the request that a button or a form spells out in `data-ask`, so that a view needs no
// script of its own. docs/development.md lists the attributes.

import { askHost } from "./background-link.js";
import { asked, confirmed, remark, remarkingFailure } from "./dialogs.js";
import { targetOf } from "./dom.js";

const AUTOSAVE_MS = 400;

/** @typedef {{pane: import("./pane.js").Pane, show: () => unknown, go?: (address: string) => unknown}} Page */

/**
 * @param {string} text
 * @param {string} [kind]
 */
function valueAs(text, kind) {
  if (kind === "list") return text.split(",").flatMap((item) => item.trim() || []);
  if (kind === "words") return text.trim().split(/\s+/);
  if (kind !== "number") return text;
  if (Number.isNaN(Number(text)))
    throw new RangeError(`“${text}” is not a number. Write it like 0.8.`);
  return Number(text);
}

/**
 * A field called `action.name` goes inside the request's `action`.
 * @param {HTMLFormElement} form
 * @param {Record<string, any>} request
 */
function addFields(form, request) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));
  for (const { name, type, value, checked, dataset } of fields) {
    const [outer, inner] = name.split(".");
    const given = type === "checkbox" ? checked : valueAs(value, dataset.as);
    request[outer] = inner ? { ...request[outer], [inner]: given } : given;
  }
}

/** @param {{name: string, media_type: string, text: string}} file */
function download({ name, media_type: type, text }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {HTMLElement} source
 * @param {Page} page
 */
async function send(source, { pane, show, go }) {
  const data = source.dataset;
  const request = JSON.parse(data.ask ?? "");
  if (source instanceof HTMLFormElement) addFields(source, request);
  if ("chosen" in data) request.urls = pane.chosen();
  if (data.prompt) {
    const answer = await asked(data.question ?? "", data.value ?? "", namesOffered(data.offer));
    if (!answer) return;
    request[data.prompt] = valueAs(answer, data.as);
  } else if (data.question) {
    const answers = { yes: data.yes ?? "Delete", no: "Cancel" };
    if (!(await confirmed(data.question, data.detail ?? "", answers))) return;
  }
  const result = /** @type {any} */ (await askHost(request));
  if ("download" in data) return download(result);
  if ("auto" in data) return;
  if (source instanceof HTMLFormElement) source.reset();
  const undo = data.undo && (() => askHost(JSON.parse(data.undo ?? "")).then(show));
  const done = data.done ?? (result?.change && `${data.lead ?? "Done"}: ${result.change}.`);
  if (done) remark(done, undo || undefined);
  if (!data.then) return show();
  go?.(data.then.replace(/\{(\w+)\}/, (_, name) => encodeURIComponent(request[name])));
}

/** @param {string} [kind] */
export async function namesOffered(kind) {
  if (kind === "tags") return Object.keys(await askHost({ type: "get_tags" }));
  const sessions = kind === "sessions" ? await askHost({ type: "list_sessions" }) : [];
  return sessions.map(({ name }) => name);
}

/** @param {Page} page */
export function handleAsking(page) {
  const run = (/** @type {HTMLElement} */ source) => remarkingFailure(() => send(source, page));
  /** @type {WeakMap<HTMLElement, number>} */
  const timers = new WeakMap();
  document.addEventListener("click", (event) => {
    const button = targetOf(event, "button[data-ask]");
    if (button) void run(button);
  });
  document.addEventListener("submit", (event) => {
    const form = targetOf(event, "form[data-ask]");
    if (!form) return;
    event.preventDefault();
    void run(form);
  });
  for (const [type, delay] of /** @type {const} */ ([
    ["input", AUTOSAVE_MS],
    ["change", 0],
  ])) {
    document.addEventListener(type, (event) => {
      const form = targetOf(event, "form[data-auto]");
      if (!form) return;
      clearTimeout(timers.get(form));
      timers.set(form, setTimeout(run, delay, form));
    });
  }
}
