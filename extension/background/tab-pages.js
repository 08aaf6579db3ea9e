// Remembers each tab's page, in memory that outlives the background but not the browser.

import { announce } from "../shared/changes.js";
import { withoutAnchor } from "../shared/urls.js";

const PREFIX = "page ";

/** @type {Map<number, TabPage>} */
export const tabPages = new Map();

export async function loadTabPages() {
  for (const [key, page] of Object.entries(await chrome.storage.session.get(null))) {
    if (key.startsWith(PREFIX)) {
      tabPages.set(Number(key.slice(PREFIX.length)), /** @type {TabPage} */ (page));
    }
  }
}

/**
 * @param {number} tabId
 * @param {TabPage} page
 */
export function setPage(tabId, page) {
  tabPages.set(tabId, page);
  announce("tab", tabId);
  void chrome.storage.session.set({ [PREFIX + tabId]: page });
}

/** @param {number} tabId */
export function dropPage(tabId) {
  tabPages.delete(tabId);
  return chrome.storage.session.remove(PREFIX + tabId);
}

/** @param {string} visitId */
export const findVisit = (visitId) => [...tabPages].find(([, page]) => page.visit.id === visitId);

/**
 * Does nothing if the tab has moved on.
 * @param {string} visitId
 * @param {Partial<TabPage>} changes
 */
export function updateVisit(visitId, changes) {
  const found = findVisit(visitId);
  if (found) setPage(found[0], { ...found[1], ...changes });
}

/**
 * The tab's page, unless the tab has left it for one that no content script has reported.
 * @param {chrome.tabs.Tab} tab
 */
export function pageIn(tab) {
  const page = tabPages.get(tab.id ?? -1);
  // Browsers show a URL's credentials in some places and not in others.
  const plain = (/** @type {string} */ url) => withoutAnchor(url).replace(/\/\/[^/]*@/, "//");
  return page && plain(page.address) === plain(tab.url ?? "") ? page : undefined;
}

/**
 * Tell a tab's content scripts something.
 * @param {number} tabId
 * @param {Notice} notice
 * @param {{frameId?: number}} [frame] All frames, unless one is named.
 */
export async function notify(tabId, notice, frame = {}) {
  // A tab may be closed or unloaded, or show a page where extensions cannot run.
  await Promise.allSettled([chrome.tabs.sendMessage(tabId, notice, frame)]);
}
