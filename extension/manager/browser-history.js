// This browser's history and bookmarks, as files that the host can import.

import { redact } from "../privacy/secrets.js";
import { loadShipped } from "../privacy/shipped.js";
import { judgeUrl } from "../privacy/sites.js";
import { askHost } from "../shared/background-link.js";

const MOST_PAGES = 2 ** 31 - 1;
const PAGES_AT_ONCE = 200;

/** @param {number} [milliseconds] */
const microseconds = (milliseconds) => milliseconds && Math.round(milliseconds * 1000);

/** The privacy rules, as they apply to an address with its title. */
async function loadScreen() {
  const [{ sites }] = await Promise.all([askHost({ type: "get_rules" }), loadShipped()]);
  /** @param {{url?: string, title?: string}} page */
  return ({ url = "", title = "" }) => {
    const action = URL.canParse(url) ? judgeUrl(url, sites).action : "look";
    if (action === "block") return null;
    return { url: redact(url), title: action === "address_only" ? "" : redact(title ?? "") };
  };
}

/** @typedef {Awaited<ReturnType<typeof loadScreen>>} Screen */

/**
 * In the form of Google's export, with the visit that each came from.
 * @param {Screen} screen
 * @param {(fraction: number) => void} onProgress
 */
async function history(screen, onProgress) {
  const pages = await chrome.history.search({ text: "", startTime: 0, maxResults: MOST_PAGES });
  const read = [];
  for (let start = 0; start < pages.length; start += PAGES_AT_ONCE) {
    onProgress(start / pages.length);
    const asked = pages.slice(start, start + PAGES_AT_ONCE).map(async (page) => ({
      page: screen(page),
      visits: await chrome.history.getVisits({ url: page.url ?? "" }),
    }));
    read.push(...(await Promise.all(asked)));
  }
  const times = new Map(read.flatMap(({ visits }) => visits.map((v) => [v.visitId, v.visitTime])));
  const entries = read.flatMap(({ page, visits }) =>
    (page ? visits : []).map((visit) =>
      JSON.stringify({
        ...page,
        time_usec: microseconds(visit.visitTime),
        page_transition: visit.transition,
        visit_id: visit.visitId,
        from_visit_id: visit.referringVisitId,
        from_time_usec: microseconds(times.get(visit.referringVisitId)),
      }),
    ),
  );
  const parts = ['{"Browser History": [', ...entries.map((e, n) => (n ? `,${e}` : e)), "]}"];
  return { file: new File(parts, "history"), withheld: times.size - entries.length };
}

/** @param {Screen} screen */
async function bookmarks(screen) {
  let withheld = 0;
  /** @type {(node: chrome.bookmarks.BookmarkTreeNode) => object[]} */
  const copy = (node) => {
    if (!node.url) return [{ title: node.title, children: (node.children ?? []).flatMap(copy) }];
    const page = screen(node);
    if (!page) withheld += 1;
    return page ? [{ ...page, dateAdded: microseconds(node.dateAdded) }] : [];
  };
  const roots = (await chrome.bookmarks.getTree()).flatMap(copy);
  return { file: new File([JSON.stringify({ roots })], "bookmarks"), withheld };
}

/**
 * `withheld` counts the entries of private and blocked sites, which are not sent at all.
 * @param {(fraction: number) => void} onProgress
 */
export async function browserFiles(onProgress) {
  const screen = await loadScreen();
  const both = [await history(screen, onProgress), await bookmarks(screen)];
  return { files: both.map(({ file }) => file), withheld: both[0].withheld + both[1].withheld };
}
