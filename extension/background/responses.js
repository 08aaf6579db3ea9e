// Notes what the response headers say of each document, since a content script cannot see them.

import { withoutFragment } from "../shared/urls.js";
import { soon } from "./patience.js";

const REMEMBERED = 500;
/** A document's clock and the network's are not quite the same. */
const CLOCK_SLACK_MS = 50;

/** @type {Map<string, {at: number, noStore: boolean, isPdf: boolean, method: string}>} */
const responses = new Map();

/** @param {chrome.webRequest.OnHeadersReceivedDetails} details */
export function noteResponse({ url, method, timeStamp, statusCode, responseHeaders = [] }) {
  const header = (/** @type {string} */ wanted) =>
    responseHeaders
      .flatMap(({ name, value }) => (name.toLowerCase() === wanted ? value : []))
      .join();
  responses.delete(withoutFragment(url));
  responses.set(withoutFragment(url), {
    at: timeStamp,
    method,
    noStore: /\bno-store\b/i.test(header("cache-control")),
    isPdf: statusCode < 400 && /^application\/pdf\b/i.test(header("content-type")),
  });
  if (responses.size > REMEMBERED) responses.delete([...responses.keys()][0]);
}

/** @param {string} url */
export const lastResponse = (url) => responses.get(withoutFragment(url));

/**
 * The response that a document came in, if it was seen.
 * @param {string} url
 * @param {number} since When the document's navigation began.
 */
export const responseSince = (url, since) =>
  soon(() => {
    const response = lastResponse(url);
    return response && response.at >= since - CLOCK_SLACK_MS ? response : undefined;
  });
