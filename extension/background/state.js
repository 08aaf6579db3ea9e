// Puts into words what became of a tab's page, and how the link to the host is doing.

import { nearestRule, siteOf } from "../privacy/sites.js";
import { isWebUrl } from "../shared/urls.js";
import { counted } from "../shared/words.js";
import { delivery } from "./delivery.js";
import { host } from "./host.js";
import { lostCount, queuedPages } from "./outbox.js";
import { currentRules, verdictOn } from "./rules.js";
import { pageIn } from "./tab-pages.js";

/** @returns {Health} */
export function health() {
  const trouble = host.trouble || delivery.trouble;
  const waiting = new Set(queuedPages().map(({ visit }) => visit.id)).size;
  const lost = lostCount();
  const sentences = [
    trouble,
    trouble && waiting && `${counted(waiting, "page")} waiting in the browser.`,
    lost && `The queue was full: ${counted(lost, "capture")} lost.`,
  ];
  const warning = sentences.filter(Boolean).join(" ");
  return { connected: host.connected, paused: currentRules().paused, warning, lost };
}

/**
 * @param {TabPage | undefined} page
 * @param {Verdict} verdict
 * @returns {[TabState["kind"], string]}
 */
function describe(page, verdict) {
  if (currentRules().paused) return ["paused", "Paused"];
  if (verdict.action === "block") return ["skipped", `Not kept: ${verdict.reason}`];
  if (page?.openedInPause)
    return ["skipped", "Not kept: it was opened during a pause. Reload to keep it"];
  switch (page?.outcome) {
    case "saved":
      return ["saved", page.cutShort ? "Saved, but cut short" : "Saved"];
    case "address_only": {
      const reason = verdict.reason || page.reason;
      return ["saved", reason ? `Address only: ${reason}` : "Address only"];
    }
    case "skipped":
      return ["skipped", `Not kept: ${page.reason}`];
    case "forgotten":
      return ["skipped", "Forgotten"];
    case "queued":
      return ["waiting", host.trouble || delivery.trouble ? "Waiting for the host" : "Saving…"];
    default:
      return ["waiting", "Not kept yet"];
  }
}

/**
 * @param {chrome.tabs.Tab} tab
 * @returns {TabState}
 */
export function stateOf(tab) {
  const address = tab.url ?? "";
  const page = pageIn(tab);
  const { paused, sites } = currentRules();
  const verdict = verdictOn(address);
  const [kind, text] = describe(page, verdict);
  const site = isWebUrl(address) ? siteOf(address) : "";
  const refused = verdict.action === "block" || Boolean(page?.withheld);
  // The host hears of an address only once the page has passed every rule.
  const askable = !paused && !refused && page && (page.kept || page.outcome === "forgotten");
  return {
    kind,
    text,
    site,
    url: askable ? page.url : null,
    since: askable ? page.visit.at : null,
    selection: askable ? page.selection : "",
    rule: nearestRule(site, sites),
    allowable:
      refused &&
      site !== "" &&
      verdictOn(address, { ...sites, [site]: "allow" }).action === "allow",
  };
}
