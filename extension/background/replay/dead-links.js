// Shows the saved text in place of a replayed page that no longer loads.

import { managerUrl, withoutFragment } from "../../shared/urls.js";
import { ask } from "../host.js";

/** Not 403, 429 or 503, with which a site asks the person to prove something. */
const DEAD_STATUSES = new Set([404, 410, 451, 500, 502, 504]);
const CALLED_OFF = /ABORT|CANCEL|BLOCKED/i;

/** @type {Set<string>} Replayed URLs that have not been asked for yet. */
const watched = new Set();
/** @type {Map<number, {requestId: string, url: string}>} By tab. A redirect keeps the id. */
const loading = new Map();

/** @param {string} url */
export const watchForDeath = (url) => watched.add(withoutFragment(url));

/** @param {{tabId: number, requestId: string, url: string}} request */
export function noteRequest({ tabId, requestId, url }) {
  if (loading.get(tabId)?.requestId === requestId) return;
  if (watched.delete(withoutFragment(url))) loading.set(tabId, { requestId, url });
  else loading.delete(tabId);
}

/** @param {{tabId: number, requestId: string, statusCode?: number, error?: string}} outcome */
export async function noteOutcome({ tabId, requestId, statusCode = 0, error }) {
  const request = loading.get(tabId);
  if (request?.requestId !== requestId) return;
  const isDead = error ? !CALLED_OFF.test(error) : DEAD_STATUSES.has(statusCode);
  const saved = isDead && (await ask({ type: "show", url: request.url }).catch(() => null));
  if (loading.get(tabId) !== request) return;
  loading.delete(tabId);
  if (!saved || !saved.text) return;
  const url = managerUrl({ page: saved.url, dead: String(statusCode) });
  // The tab may have closed meanwhile.
  await Promise.allSettled([chrome.tabs.update(tabId, { url })]);
}
