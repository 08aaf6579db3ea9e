// Forgets pages in the host, in the outbox and in what the toolbar says of open tabs.

import { enclosingSites, siteOf } from "../privacy/sites.js";
import { SourError } from "../shared/errors.js";
import { ask } from "./host.js";
import { dropCaptures } from "./outbox.js";
import { findVisit, notify, tabPages, updateVisit } from "./tab-pages.js";

/**
 * Only the host can tell what a query finds, and it has not seen what is still queued.
 * @param {Forget} request Its `since` is an ISO time.
 * @param {{url: string, visit: Visit}} page
 */
function covers({ urls, site, since, query }, { url, visit }) {
  return (
    !query &&
    (!urls?.length || urls.includes(url)) &&
    (!site || enclosingSites(siteOf(url)).includes(site)) &&
    (!since || Date.parse(visit.at) >= Date.parse(since))
  );
}

/** @param {TabPage} page */
function markForgotten({ visit }) {
  updateVisit(visit.id, { outcome: "forgotten", kept: false, selection: "" });
  const tabId = findVisit(visit.id)?.[0];
  if (tabId !== undefined) void notify(tabId, { type: "forgotten" }, { frameId: 0 });
}

/** @param {Forget} request */
export async function forget(request) {
  await dropCaptures((page) => covers(request, page));
  const forgotten = await ask({ ...request, wait: false });
  for (const page of tabPages.values()) if (page.kept && covers(request, page)) markForgotten(page);
  return forgotten;
}

/** Find the open pages that were forgotten by a query, from a terminal or in another browser. */
export async function recheckOpenPages() {
  for (const page of [...tabPages.values()]) {
    if (page.outcome !== "saved" && page.outcome !== "address_only") continue;
    const profile = await ask({ type: "show", url: page.url }).catch(SourError.from);
    const gone =
      profile instanceof SourError
        ? profile.code === "not_found"
        : !profile.visits?.some((at) => Date.parse(at) === Date.parse(page.visit.at));
    if (gone) markForgotten(page);
  }
}
