// Notes the addresses that redirected to each tab's page, so that a link to one counts for the page.

import { redact } from "../privacy/secrets.js";
import { actionFor } from "./rules.js";

const MOST_HOPS = 20;
/** A page that sends the reader on later than this was shown for its own sake. */
const PASSING_MS = 1500;

/** @type {Map<number, {requestId: string, hops: string[], to: string}>} */
const requests = new Map();
/** @type {Map<number, {url: string, via: string[], at: number}>} */
const shown = new Map();

/** @param {string} url */
const withoutFragment = (url) => url.split("#")[0];

chrome.webRequest.onBeforeRedirect.addListener(
  ({ tabId, requestId, method, url, redirectUrl, timeStamp }) => {
    const [last, page] = [requests.get(tabId), shown.get(tabId)];
    const earlier = last?.requestId === requestId ? last.hops : [];
    // Where a form's answer leads says nothing of where a link to its address does.
    const hops = method === "GET" ? [...earlier, url] : [];
    // Nothing promises that a redirect is reported before the page that it led to.
    const isLate = page && timeStamp <= page.at;
    if (isLate && withoutFragment(page.url) === withoutFragment(redirectUrl)) {
      page.via = [...page.via, ...hops].slice(0, MOST_HOPS);
    } else {
      requests.set(tabId, { requestId, hops, to: redirectUrl });
    }
  },
  { urls: ["http://*/*", "https://*/*"], types: ["main_frame"] },
);

chrome.webNavigation.onCommitted.addListener((details) => {
  const { tabId, frameId, url, timeStamp: at, transitionType, transitionQualifiers } = details;
  if (frameId !== 0) return;
  const [request, former] = [requests.get(tabId), shown.get(tabId)];
  const isSentOn =
    transitionQualifiers.includes("client_redirect") && transitionType !== "form_submit";
  const passed =
    former && isSentOn && at - former.at < PASSING_MS ? [...former.via, former.url] : [];
  const hops = request && withoutFragment(request.to) === withoutFragment(url) ? request.hops : [];
  requests.delete(tabId);
  shown.set(tabId, { url, via: [...passed, ...hops].slice(0, MOST_HOPS), at });
});

chrome.tabs.onRemoved.addListener((tabId) => {
  requests.delete(tabId);
  shown.delete(tabId);
});

/**
 * The addresses that led to a document that has just loaded, but for those that may not be kept.
 * @param {Source} source
 * @param {string} url
 */
export function redirectsTo({ tab, tabId }, url) {
  const page = shown.get(tabId);
  if (!page || new URL(page.url).origin !== new URL(url).origin) return [];
  return page.via.filter((hop) => actionFor(tab, hop) !== "block").map(redact);
}
