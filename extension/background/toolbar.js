// Shows on the toolbar icon what became of each tab's page.

import { health, stateOf } from "./state.js";

/** @param {string} name */
const icon = (name) => ({ 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` });

/**
 * @param {chrome.tabs.Tab} [tab] Without one, paints what a tab shows before it has a state.
 */
async function paint(tab) {
  const { warning, paused } = health();
  const state = tab && stateOf(tab);
  const tabId = tab?.id;
  const title = [state ? `SOUR: ${state.text}` : "SOUR", warning].filter(Boolean).join("\n");
  // The tab may close at any moment.
  await Promise.allSettled([
    chrome.action.setTitle({ tabId, title }),
    chrome.action.setIcon({ tabId, path: icon(state?.kind === "saved" ? "on" : "off") }),
    chrome.action.setBadgeText({ tabId, text: warning ? "!" : paused ? "off" : "" }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: warning ? "#b3261e" : "#5f6368" }),
  ]);
}

/** @param {number} [tabId] */
export async function paintTab(tabId) {
  if (tabId !== undefined) await chrome.tabs.get(tabId).then(paint, () => {});
}

/** Other tabs are painted when they come to the front. */
export async function paintToolbar() {
  await Promise.all([paint(), ...(await chrome.tabs.query({ active: true })).map(paint)]);
}
