// Steps through a list of pages in one tab, by hand or on a timer.

import { watchForDeath } from "./dead-links.js";
import { pageBehind, targetWindow } from "./placeholders.js";
import { beginRun, endRun, noteRun, runs } from "./runs.js";

/** The timer runs from when a page has loaded, but waits no longer than this for it. */
const LOADING_SECONDS = 10;
let timer = 0;

/** @param {number} extraSeconds */
export function armTimer(extraSeconds = 0) {
  clearTimeout(timer);
  const run = runs.steps;
  if (!run?.seconds || run.paused) return;
  const ring = () => runs.steps === run && step(1, { active: false });
  timer = setTimeout(ring, (run.seconds + extraSeconds) * 1000);
}

/**
 * @param {Run} run
 * @param {boolean} active Whether its tab comes to the front.
 */
async function showStep(run, active) {
  const { url } = run.tabs[run.at] ?? {};
  if (!url) return noteRun(run);
  watchForDeath(url);
  armTimer(LOADING_SECONDS);
  try {
    if (run.tabId !== undefined)
      await chrome.tabs.update(run.tabId, { url, ...(active && { active }) });
    else run.tabId = (await chrome.tabs.create({ url, windowId: await targetWindow() })).id;
  } finally {
    await noteRun(run);
  }
}

/** @param {OpenTabs} order */
export const beginSteps = (order) => showStep(beginRun("steps", order), true);

/**
 * @param {1 | -1} direction
 * @param {{active: boolean}} [options]
 */
export async function step(direction, { active } = { active: true }) {
  const run = runs.steps;
  if (!run) return;
  let at = run.at + direction;
  while (run.tabs[at] === null) at += direction;
  if (run.tabs[at]) await showStep(Object.assign(run, { at }), active);
  else if (direction > 0) await setPace({ paused: true });
}

/** @param {{seconds?: number, paused: boolean}} pace */
export async function setPace(pace) {
  const run = runs.steps;
  if (!run) return;
  Object.assign(run, pace);
  armTimer();
  await (run.tabId === undefined && !run.paused ? showStep(run, true) : noteRun(run));
}

/**
 * Take up the tab that the browser restored, or open one. The timer waits for the person.
 * @param {Run} run
 */
export async function resumeSteps(run) {
  const tabs = await chrome.tabs.query({});
  run.paused = true;
  const { url = "" } = run.tabs[run.at] ?? {};
  run.tabId = tabs.find((tab) => pageBehind(tab)?.url === url)?.id;
  await (run.tabId === undefined ? showStep(run, true) : noteRun(run));
}

/**
 * @param {number} tabId
 * @param {{status?: string}} change
 */
export function noteStepLoaded(tabId, { status }) {
  if (status === "complete" && tabId === runs.steps?.tabId) armTimer();
}

/**
 * Closing its tab ends a replay. Closing the window, as in quitting, only pauses it.
 * @param {number} tabId
 * @param {{isWindowClosing: boolean}} removal
 */
export async function noteStepClosed(tabId, { isWindowClosing }) {
  const run = runs.steps;
  if (run?.tabId !== tabId) return;
  run.tabId = undefined;
  await (isWindowClosing ? setPace({ paused: true }) : endRun(run));
}
