// Counts the time that each page is in front of the person.

import { post } from "./delivery.js";
import { actionFor } from "./rules.js";
import { findVisit, pageIn, updateVisit } from "./tab-pages.js";

/** Reading a screenful without touching anything takes about this long. */
export const IDLE_AFTER_SECONDS = 120;
/** The count is brought up to date every minute, so a longer stretch was the machine's sleep. */
const LONGEST_STRETCH_SECONDS = 90;

/** @type {{visit: string, since: number} | null} */
let front = null;
let latestCheck = 0;

export async function loadAttention() {
  front = /** @type {typeof front} */ ((await chrome.storage.session.get("front")).front ?? null);
}

/** Credit the page in front with its time so far. Call this before that page's record goes. */
export function settleAttention() {
  const page = front && findVisit(front.visit)?.[1];
  if (!front || !page) return;
  const now = Date.now();
  const stretch = Math.min(Math.max(now - front.since, 0) / 1000, LONGEST_STRETCH_SECONDS);
  const seconds = page.seconds + stretch;
  front.since = now;
  updateVisit(page.visit.id, { seconds });
  if (page.kept) void post({ type: "attend", visit: page.visit.id, seconds });
}

async function visitInFront() {
  const [[tab], windows, activity] = await Promise.all([
    chrome.tabs.query({ active: true, lastFocusedWindow: true }),
    chrome.windows.getAll(),
    chrome.idle.queryState(IDLE_AFTER_SECONDS),
  ]);
  if (!tab || !windows.some(({ id, focused }) => focused && id === tab.windowId)) return undefined;
  const present = activity === "active" || (activity === "idle" && tab.audible);
  return present && actionFor(tab, tab.url ?? "") !== "block" ? pageIn(tab)?.visit.id : undefined;
}

/** Find out which page is in front now. */
export async function checkAttention() {
  const check = ++latestCheck;
  const visit = await visitInFront();
  if (check !== latestCheck) return;
  if (visit !== front?.visit) {
    settleAttention();
    front = visit ? { visit, since: Date.now() } : null;
  }
  await chrome.storage.session.set({ front });
}
