// Stands in for a replayed page, and gives way to it when its tab is first shown.

import { isWebUrl } from "../shared/urls.js";

const params = new URLSearchParams(location.search);
const url = params.get("url") ?? "";
document.title = params.get("title") || url;

async function loadIfShown() {
  const tab = await chrome.tabs.getCurrent();
  if (!tab?.active || !isWebUrl(url)) return;
  if (!url.startsWith("file:")) return location.replace(url);
  // A page may not send itself to a file, but an extension may send its tab there.
  await chrome.tabs.update(tab.id, { url }).catch((error) => document.body.append(error.message));
}

const ownId = (await chrome.tabs.getCurrent())?.id;
chrome.tabs.onActivated.addListener(({ tabId }) => tabId === ownId && loadIfShown());
await loadIfShown();
