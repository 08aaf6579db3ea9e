// Shows on the toolbar icon what became of each tab's page.

import { health, stateOf } from "./state.js";

/** @param {string} name */
const icon = (name) => ({ 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` });

/** @type {Set<number | undefined>} Tabs known to show the plain icon, which is slow to set. */
const unlit = new Set();
chrome.tabs.onRemoved.addListener((tabId) => unlit.delete(tabId));

/** @param {chrome.tabs.Tab} tab */
async function paint(tab) {
  const { kind, text } = stateOf(tab);
  const tabId = tab.id;
  const title = [`SOUR: ${text}`, health().warning].filter(Boolean).join("\n");
  const stays = kind !== "saved" && unlit.has(tabId);
  if (kind === "saved") unlit.delete(tabId);
  else unlit.add(tabId);
  // The tab may close at any moment.
  await Promise.allSettled([
    chrome.action.setTitle({ tabId, title }),
    stays || chrome.action.setIcon({ tabId, path: icon(kind === "saved" ? "on" : "off") }),
  ]);
}

/** @param {number} [tabId] */
export async function paintTab(tabId) {
  if (tabId !== undefined) await chrome.tabs.get(tabId).then(paint, () => {});
}

/** Other tabs get their titles when they come to the front. */
export async function paintToolbar() {
  const { warning, paused } = health();
  await Promise.all([
    chrome.action.setTitle({ title: ["SOUR", warning].filter(Boolean).join("\n") }),
    chrome.action.setBadgeText({ text: warning ? "!" : paused ? "off" : "" }),
    chrome.action.setBadgeBackgroundColor({ color: warning ? "#b3261e" : "#5f6368" }),
    ...(await chrome.tabs.query({ active: true })).map(paint),
  ]);
}
