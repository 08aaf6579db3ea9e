// The rules in force: the host's last word, with the changes that are still on their way to it.

import { judgeUrl } from "../privacy/sites.js";
import { announce } from "../shared/changes.js";
import { MAX_URL_CHARS } from "../shared/limits.js";
import { isWebUrl } from "../shared/urls.js";
import { queuedChanges } from "./outbox.js";

/** @type {Rules} */
let confirmed = { paused: false, sites: {} };

export async function loadRules() {
  const saved = await chrome.storage.local.get("rules");
  if (saved.rules) confirmed = /** @type {Rules} */ (saved.rules);
}

/** @param {Rules} rules */
export function confirmRules(rules) {
  confirmed = rules;
  announce("rules");
  void chrome.storage.local.set({ rules });
}

export function currentRules() {
  const rules = { paused: confirmed.paused, sites: { ...confirmed.sites } };
  for (const change of queuedChanges()) {
    if (change.type === "set_paused") rules.paused = change.paused;
    else if (change.action) rules.sites[change.site] = change.action;
    else delete rules.sites[change.site];
  }
  return rules;
}

/**
 * What may be kept of a URL when capture is not paused.
 * @param {string} url
 * @param {Rules["sites"]} [sites]
 * @returns {Verdict}
 */
export function verdictOn(url, sites = currentRules().sites) {
  if (!isWebUrl(url)) return { action: "block", reason: "it is not a web page" };
  if (url.length > MAX_URL_CHARS) return { action: "block", reason: "its address is too long" };
  return judgeUrl(url, sites);
}

/**
 * What may be done now with a URL in a tab.
 * @param {chrome.tabs.Tab} tab
 * @param {string} url
 * @returns {Verdict["action"]}
 */
export const actionFor = (tab, url) =>
  tab.incognito || currentRules().paused ? "block" : verdictOn(url).action;
