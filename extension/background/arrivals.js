// Works out how the person got to a page.

import { soon } from "./patience.js";
import { tabPages } from "./tab-pages.js";

/** @typedef {chrome.webNavigation.WebNavigationTransitionCallbackDetails} Transition */

/** @type {Record<string, Visit["how"]>} */
const WAYS = {
  link: "link",
  form_submit: "link",
  typed: "typed",
  keyword: "search",
  generated: "search",
  keyword_generated: "search",
  auto_bookmark: "bookmark",
  reload: "reload",
};

/** @type {Map<number, {how: Visit["how"], origin: string, sameDocument: boolean}>} */
const navigations = new Map();
/** @type {Map<number, string | null>} The visit that opened each new tab. */
const openers = new Map();

/** @param {number} tabId */
function keptVisit(tabId) {
  const page = tabPages.get(tabId);
  return page?.kept ? page.visit.id : null;
}

/** @param {{tabId: number, sourceTabId: number}} details */
export function noteOpener({ tabId, sourceTabId }) {
  openers.set(tabId, keptVisit(sourceTabId));
}

/**
 * @param {Transition} details
 * @param {boolean} sameDocument
 */
export function noteNavigation(
  { tabId, frameId, url, transitionType, transitionQualifiers },
  sameDocument,
) {
  // A page that tidies its address while loading was still reached in the first way.
  if (frameId !== 0 || (sameDocument && navigations.get(tabId)?.sameDocument === false)) return;
  const forward = sameDocument ? "link" : (WAYS[transitionType] ?? "other");
  const how = transitionQualifiers.includes("forward_back") ? "history" : forward;
  navigations.set(tabId, { how, sameDocument, origin: new URL(url).origin });
}

/** @param {number} tabId */
export function dropArrivals(tabId) {
  navigations.delete(tabId);
  openers.delete(tabId);
}

/**
 * Call this while the tab's former page is still on record.
 * @param {number} tabId
 * @param {string} url
 * @param {boolean} sameDocument
 * @returns {Promise<Pick<Visit, "how" | "from_visit">>}
 */
export async function takeArrival(tabId, url, sameDocument) {
  const { origin } = new URL(url);
  const how = await soon(() => {
    const last = navigations.get(tabId);
    return last?.origin === origin && last.sameDocument === sameDocument ? last.how : undefined;
  });
  const opener = openers.get(tabId);
  dropArrivals(tabId);
  if (how && how !== "link") return { how };
  if (opener !== undefined) return { how: "opener", from_visit: opener };
  return how ? { how, from_visit: keptVisit(tabId) } : { how: "other" };
}
