// Opens a list of pages as one tab group, in order, with only one loading.

import { SourError } from "../../shared/errors.js";
import { counted } from "../../shared/words.js";
import { watchForDeath } from "./dead-links.js";
import { targetWindow, unloaded } from "./placeholders.js";
import { beginRun, endRun, noteRun, runs } from "./runs.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {number[]} tabIds
 * @param {string} title
 * @param {number} [windowId]
 */
async function gather(tabIds, title, windowId) {
  const open = new Set((await chrome.tabs.query({ windowId })).map(({ id }) => id));
  const [first, ...rest] = tabIds.filter((id) => open.has(id));
  // Some browsers built on Chromium have no tab groups.
  if (first === undefined || !chrome.tabGroups) return;
  const createProperties = { windowId };
  const group = await chrome.tabs.group({ tabIds: [first, ...rest], createProperties });
  await chrome.tabGroups.update(group, { title: title || "SOUR", color: "green" });
}

/**
 * @param {Run} run
 * @param {number} front The first tab from here on that opens is shown.
 */
async function openRest(run, front) {
  const windowId = await targetWindow();
  /** @type {number[]} */
  const opened = [];
  let refusal = "";
  for (run.paused = false; runs.group === run && run.at < run.tabs.length; run.at += 1) {
    void noteRun(run);
    const tab = run.tabs[run.at];
    if (!tab) continue;
    try {
      watchForDeath(tab.url);
      const properties = run.at >= front ? { url: tab.url } : unloaded(tab);
      opened.push(Number((await chrome.tabs.create({ ...properties, windowId })).id));
      if (run.at >= front) front = Infinity;
    } catch (error) {
      refusal = SourError.from(error).message;
      run.paused = !(await chrome.tabs.query({ windowId })).length;
      if (run.paused) break;
    }
  }
  await gather(opened, run.title, windowId);
  if (runs.group !== run) refusal = "the rest were cancelled.";
  await (run.paused ? noteRun(run) : endRun(run));
  if (!refusal) return;
  const share = `${opened.length} of ${counted(run.tabs.length, "page")}`;
  throw new SourError("bad_input", `Opened ${share}: ${refusal}`);
}

/**
 * Two groups that opened at once would shuffle their tabs together.
 * @param {() => Promise<void>} open
 */
function inTurn(open) {
  const turn = queue.then(open);
  queue = Promise.allSettled([turn]);
  return turn;
}

/** @param {OpenTabs} order */
export const openGroup = (order) =>
  inTurn(() => openRest(beginRun("group", order), order.front ?? 0));

/** @param {Run} run It was cut off when its window or the browser closed. */
export const resumeGroup = (run) => inTurn(() => openRest(run, Infinity));
