// Tabs that stand for a page without loading it.

import { IS_FIREFOX } from "../../shared/platform.js";
import { isWebUrl, managerUrl } from "../../shared/urls.js";
import { watchForDeath } from "./dead-links.js";

const PLACEHOLDER = chrome.runtime.getURL("replay/index.html");

/**
 * Chromium cannot create an unloaded tab, so a placeholder stands in until the tab is shown.
 * @param {Tab} tab
 */
export function unloaded({ url, title }) {
  if (IS_FIREFOX) return { url, title: title || url, discarded: true, active: false };
  const params = new URLSearchParams({ url, title });
  return { url: `${PLACEHOLDER}?${params}`, active: false };
}

/**
 * The web page that a tab shows, or that a placeholder or a dead link's saved text stands for.
 * @param {chrome.tabs.Tab} tab
 * @returns {Tab | null}
 */
export function pageBehind({ url: shown, pendingUrl, title = "" }) {
  const address = pendingUrl || shown || "";
  if (isWebUrl(address)) return { url: address, title: pendingUrl ? "" : title };
  const params = new URLSearchParams(address.split("?")[1]);
  const isSavedText = address.startsWith(managerUrl({})) && params.has("dead");
  const url = address.startsWith(PLACEHOLDER)
    ? params.get("url")
    : isSavedText && params.get("page");
  return url && isWebUrl(url) ? { url, title: params.get("title") ?? "" } : null;
}

/**
 * One listener here is far cheaper than one in each of hundreds of placeholders.
 * @param {{tabId: number}} activated
 */
export async function wakePlaceholder({ tabId }) {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  if (!tab?.url?.startsWith(PLACEHOLDER)) return;
  watchForDeath(pageBehind(tab)?.url ?? "");
  // A placeholder that is still loading, or was unloaded, will see for itself that it is shown.
  if (!tab.pendingUrl) await chrome.tabs.reload(tabId);
}

/** The window in front, or a new one. */
export async function targetWindow() {
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  const last = windows.length ? await chrome.windows.getLastFocused() : undefined;
  const found = windows.find(({ id }) => id === last?.id) ?? windows[0];
  return (found ?? (await chrome.windows.create({})))?.id;
}
