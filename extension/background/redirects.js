// Notes the addresses that redirected to each tab's page, so that a link to one counts for the page.

import { redact } from "../privacy/secrets.js";
import { withoutFragment } from "../shared/urls.js";
import { soon } from "./patience.js";
import { actionFor } from "./rules.js";

const MOST_HOPS = 20;
/** A page that sends the reader on later than this was shown for its own sake. */
const PASSING_MS = 1500;

/** @type {Map<number, {requestId: string, hops: string[], to: string}>} */
const requests = new Map();
/** @type {Map<number, {url: string, via: string[], at: number, awaits: boolean}>} */
const shown = new Map();
/** @type {Map<number, number>} When each tab set out for its next page, which may be slow to come. */
const departures = new Map();

chrome.webRequest.onBeforeRedirect.addListener(
  ({ tabId, requestId, method, url, redirectUrl }) => {
    const last = requests.get(tabId);
    const hops = last?.requestId === requestId ? last.hops : [];
    // Where a form's answer leads says nothing of where a link to its address does.
    requests.set(tabId, {
      requestId,
      hops: method === "GET" ? [...hops, url] : [],
      to: redirectUrl,
    });
  },
  { urls: ["http://*/*", "https://*/*"], types: ["main_frame"] },
);

/**
 * @param {number} tabId
 * @param {string} url
 */
function takeHops(tabId, url) {
  const request = requests.get(tabId);
  if (!request || withoutFragment(request.to) !== withoutFragment(url)) return undefined;
  requests.delete(tabId);
  return request.hops;
}

chrome.webNavigation.onBeforeNavigate.addListener(({ tabId, frameId, timeStamp }) => {
  if (frameId === 0) departures.set(tabId, timeStamp);
});

// A page that is slow to load could not have sent the reader on any sooner.
chrome.webNavigation.onDOMContentLoaded.addListener(({ tabId, frameId, timeStamp }) => {
  const page = shown.get(tabId);
  if (page && frameId === 0) page.at = timeStamp;
});

chrome.webNavigation.onCommitted.addListener((details) => {
  const { tabId, frameId, url, timeStamp: at, transitionType, transitionQualifiers } = details;
  if (frameId !== 0) return;
  const former = shown.get(tabId);
  const isSentOn =
    transitionQualifiers.includes("client_redirect") && transitionType !== "form_submit";
  const left = departures.get(tabId) ?? at;
  const passed =
    former && isSentOn && left - former.at < PASSING_MS ? [...former.via, former.url] : [];
  const isRedirected = transitionQualifiers.includes("server_redirect");
  const hops = takeHops(tabId, url);
  shown.set(tabId, { url, via: [...passed, ...(hops ?? [])], at, awaits: isRedirected && !hops });
});

chrome.tabs.onRemoved.addListener((tabId) => {
  requests.delete(tabId);
  shown.delete(tabId);
  departures.delete(tabId);
});

/**
 * The addresses that led to a document that has just loaded, but for those that may not be kept.
 * @param {Source} source
 * @param {string} url
 */
export async function redirectsTo({ tab, tabId }, url) {
  const page = shown.get(tabId);
  if (!page || new URL(page.url).origin !== new URL(url).origin) return [];
  // Firefox often reports a redirect after the page that it led to.
  const late = page.awaits
    ? await soon(() => takeHops(tabId, page.url))
    : takeHops(tabId, page.url);
  page.via = [...page.via, ...(late ?? [])].slice(0, MOST_HOPS);
  return page.via.filter((hop) => actionFor(tab, hop) !== "block").map(redact);
}
