// Searches the library from the address bar.

import { siteOf } from "../privacy/sites.js";
import { SourError } from "../shared/errors.js";
import { MAX_QUERY_CHARS } from "../shared/limits.js";
import { IS_FIREFOX } from "../shared/platform.js";
import { isWebUrl, managerUrl } from "../shared/urls.js";
import { ask } from "./host.js";

const SUGGESTIONS = 6;
const INVITATION = "Search what you have read";

/** @type {Map<string, string>} From each suggestion's URL to its best passage. */
let passages = new Map();
let latestQuery = "";

/**
 * Chromium reads a description as XML, and Firefox as plain text.
 * @param {string} text
 */
function literal(text) {
  const printable = text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
  return IS_FIREFOX
    ? printable
    : printable.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** @param {{url: string, title: string}} hit */
function suggestionFor({ url, title }) {
  const [name, site] = [literal(title || url), literal(siteOf(url))];
  return {
    content: url,
    description: IS_FIREFOX ? `${name} – ${site}` : `${name} <url>${site}</url>`,
  };
}

/**
 * @param {string} text
 * @param {(suggestions: chrome.omnibox.SuggestResult[]) => void} suggest
 */
export async function suggestPages(text, suggest) {
  const query = (latestQuery = text.slice(0, MAX_QUERY_CHARS));
  const answer = await ask({ type: "search", query, limit: SUGGESTIONS, typing: true }).catch(
    SourError.from,
  );
  if (query !== latestQuery) return;
  const failed = answer instanceof SourError;
  void chrome.omnibox.setDefaultSuggestion({
    description: failed ? literal(answer.message) : INVITATION,
  });
  const hits = failed ? [] : answer.hits.filter(({ url }) => isWebUrl(url));
  passages = new Map(hits.map((hit) => [hit.url, hit.passage_url]));
  suggest(hits.map(suggestionFor));
}

/**
 * @param {string} text A suggestion's URL, or what was typed.
 * @param {string} disposition
 */
export async function openChoice(text, disposition) {
  const url = passages.get(text) ?? managerUrl({ q: text });
  if (disposition === "currentTab") await chrome.tabs.update({ url });
  else await chrome.tabs.create({ url, active: disposition === "newForegroundTab" });
}
