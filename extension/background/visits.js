// Begins a visit for each page that a tab shows, and keeps open pages in step with the rules.

import { redact } from "../privacy/secrets.js";
import { shipped } from "../privacy/shipped.js";
import * as limits from "../shared/limits.js";
import { dropArrivals, takeArrival } from "./arrivals.js";
import { checkAttention, settleAttention } from "./attention.js";
import { redirectsTo } from "./redirects.js";
import { hadRetraction } from "./retractions.js";
import { actionFor, currentRules, verdictOn } from "./rules.js";
import { dropPage, notify, setPage, tabPages } from "./tab-pages.js";

/**
 * @param {Verdict["action"]} action
 * @returns {Permit}
 */
export const permitTo = (action) => ({
  action,
  signs: shipped().page,
  tracking: shipped().tracking_parameters,
  limits: { ...limits },
});

/**
 * @param {Source} source
 * @param {{url: string, at: number, sameDocument: boolean}} arrival
 */
export async function beginVisit(source, { url, at, sameDocument }) {
  const { tab, tabId } = source;
  const arrival = await takeArrival(tabId, url, sameDocument);
  const via = sameDocument ? [] : await redirectsTo(source, url);
  const visit = { id: crypto.randomUUID(), at: new Date(at).toISOString(), ...arrival, via };
  const action = actionFor(tab, url);
  const { paused } = currentRules();
  settleAttention();
  setPage(tabId, {
    url: redact(url),
    address: url,
    visit,
    action,
    outcome: "reading",
    reason: "",
    kept: false,
    openedInPause: paused,
    withheld: false,
    cutShort: false,
    seconds: 0,
    selection: "",
  });
  void checkAttention();
  void notify(tabId, { type: "frames_wanted" });
  return { visit, permit: permitTo(action), wary: await hadRetraction(url), sealed: paused };
}

/** @param {number} tabId */
export async function endVisit(tabId) {
  settleAttention();
  dropArrivals(tabId);
  await dropPage(tabId);
}

/** @type {boolean | undefined} */
let wasPaused;

/** What was opened or changed during a pause stays unread when the pause ends. */
export function applyRulesToOpenPages() {
  const { sites, paused } = currentRules();
  const hasTurned = paused !== wasPaused;
  wasPaused = paused;
  for (const [tabId, page] of tabPages) {
    if (hasTurned) void notify(tabId, { type: paused ? "paused" : "resumed" }, { frameId: 0 });
    const { action } = verdictOn(page.address, sites);
    if (page.openedInPause || action === page.action) continue;
    setPage(tabId, { ...page, action, selection: "" });
    void notify(tabId, { type: "verdict", action });
  }
}
