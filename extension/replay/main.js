// Stands in for a replayed page. The background reloads it when its tab is first shown.

import { isWebUrl } from "../shared/urls.js";

const params = new URLSearchParams(location.search);
const url = params.get("url") ?? "";
document.title = params.get("title") || url;

const tab = await chrome.tabs.getCurrent();
if (tab?.active && isWebUrl(url)) {
  // A page may not send itself to a file, but an extension may send its tab there.
  if (!url.startsWith("file:")) location.replace(url);
  else chrome.tabs.update(tab.id, { url }).catch((error) => document.body.append(error.message));
}
