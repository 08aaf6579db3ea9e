// The browser-wide keyboard shortcuts, and the right-click menu.

import { redact } from "../privacy/secrets.js";
import { MAX_QUERY_CHARS } from "../shared/limits.js";
import { managerUrl } from "../shared/urls.js";
import { step } from "./replay/steps.js";
import { currentRules } from "./rules.js";
import { VIEW_CALLS } from "./view-calls.js";

/** @typedef {chrome.contextMenus.OnClickData} Click */

const WEB = ["http://*/*", "https://*/*", "file:///*"];

/** @type {Record<string, [chrome.contextMenus.CreateProperties, (click: Click) => Record<string, string>]>} */
const MENU = {
  search: [
    { title: "Search your library for “%s”", contexts: ["selection"] },
    ({ selectionText = "" }) => ({ q: redact(selectionText).slice(0, MAX_QUERY_CHARS) }),
  ],
  link: [
    { title: "Look up this link in your library", contexts: ["link"], targetUrlPatterns: WEB },
    ({ linkUrl = "" }) => ({ page: redact(linkUrl) }),
  ],
  page: [
    { title: "Saved text and details", contexts: ["page"], documentUrlPatterns: WEB },
    ({ pageUrl = "" }) => ({ page: redact(pageUrl) }),
  ],
  map: [
    { title: "Map around this page", contexts: ["page"], documentUrlPatterns: WEB },
    ({ pageUrl = "" }) => ({ view: "map", page: redact(pageUrl) }),
  ],
  library: [{ title: "Open your library", contexts: ["action"] }, () => ({})],
};

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  library: () => chrome.tabs.create({ url: managerUrl({}) }),
  next: () => step(1),
  previous: () => step(-1),
  pause: () => VIEW_CALLS.changeRules({ type: "set_paused", paused: !currentRules().paused }),
};

export async function makeMenu() {
  await chrome.contextMenus.removeAll();
  for (const [id, [item]] of Object.entries(MENU)) chrome.contextMenus.create({ id, ...item });
}

/** @param {Click} click */
export const followMenu = (click) =>
  chrome.tabs.create({ url: managerUrl(MENU[click.menuItemId][1](click)) });

/** @param {string} name */
export const runCommand = (name) => COMMANDS[name]?.();
