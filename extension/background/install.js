// Greets a new user, and reaches the tabs that were open before the extension was.

import { IS_FIREFOX } from "../shared/platform.js";
import { isWebUrl, managerUrl } from "../shared/urls.js";

/** @param {number} tabId */
async function inject(tabId) {
  const probes = await chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: () => "followPage" in globalThis,
  });
  const frameIds = probes.filter(({ result }) => !result).map(({ frameId }) => frameId);
  const files = chrome.runtime.getManifest().content_scripts?.[0].js ?? [];
  if (frameIds.length) await chrome.scripting.executeScript({ target: { tabId, frameIds }, files });
}

/** Firefox does this by itself. */
export async function injectIntoOpenTabs() {
  if (IS_FIREFOX || (await chrome.storage.session.get("injected")).injected) return;
  await chrome.storage.session.set({ injected: true });
  const tabs = await chrome.tabs.query({ discarded: false });
  // Error pages and the browser's own store refuse scripts.
  await Promise.allSettled(tabs.map(({ id, url = "" }) => id && isWebUrl(url) && inject(id)));
}

/** A browser that loads the extension from its command line installs it anew at each start. */
export async function welcomeOnce() {
  const { welcomed } = await chrome.storage.local.get("welcomed");
  const url = managerUrl({ view: "welcome" });
  const tabs = await chrome.tabs.query({});
  // A tab that asked for the page before the extension was loaded shows an error.
  const early = tabs.find((tab) => (tab.pendingUrl ?? tab.url) === url);
  if (early?.id) await chrome.tabs.update(early.id, { url, active: true });
  else if (!welcomed) await chrome.tabs.create({ url });
  await chrome.storage.local.set({ welcomed: true });
}
