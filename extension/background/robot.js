// Loads a page for the host's robot, in a tab out of sight. Nobody read it, so it is no visit.

import { SIGN_REASONS } from "../privacy/reasons.js";
import { redact } from "../privacy/secrets.js";
import { SourError } from "../shared/errors.js";
import { sleep } from "../shared/sleep.js";
import { redacted } from "./captures.js";
import { CONTENT_CALLS } from "./content-calls.js";
import { currentRules, verdictOn } from "./rules.js";
import { permitTo } from "./visits.js";

const PATIENCE_MS = 30_000;
/** After the page has loaded, for its scripts to draw. */
const DRAWING_MS = 1_000;
const POLL_MS = 100;

/** @type {Map<number | undefined, PromiseWithResolvers<Capture>>} */
const errands = new Map();
let lastRule = 0;

const newVisit = () => ({ id: crypto.randomUUID(), at: new Date().toISOString() });

/** @param {number | undefined} tabId */
export const isRobotTab = (tabId) => errands.has(tabId);

/** @param {number} tabId It throws once the tab is closed. */
async function loaded(tabId) {
  while ((await chrome.tabs.get(tabId)).status !== "complete") await sleep(POLL_MS);
}

/** @param {string} url */
function refusal(url) {
  if (currentRules().paused) return "capture is paused";
  const { action, reason } = verdictOn(url);
  return action === "look" || action === "allow" ? "" : reason || "only its address is kept";
}

/** @param {string} reason */
const refused = (reason) => new SourError("bad_input", `The browser kept no text: ${reason}.`);

/** These stand in for a content script's calls, so that nothing of the tab is queued. */
export const ROBOT_CALLS = {
  ...CONTENT_CALLS,

  /**
   * @param {Source} source
   * @param {{url: string}} arrival
   */
  async beginVisit({ tabId }, { url }) {
    const reason = refusal(url);
    if (reason) errands.get(tabId)?.reject(refused(reason));
    await loaded(tabId);
    await sleep(DRAWING_MS);
    const permit = permitTo(reason ? "block" : verdictOn(url).action);
    return { visit: newVisit(), permit, wary: false, sealed: false };
  },

  /**
   * @param {Source} source
   * @param {{url: string, visit: Visit, content: Content}} capture
   */
  keep({ tabId }, { url, visit, content }) {
    const [errand, reason] = [errands.get(tabId), refusal(url)];
    if (reason) errand?.reject(refused(reason));
    else errand?.resolve({ ...redacted(content), type: "capture", url: redact(url), visit });
  },

  /**
   * @param {Source} source
   * @param {{sign: Sign}} withheld
   */
  withhold: ({ tabId }, { sign }) => errands.get(tabId)?.reject(refused(SIGN_REASONS[sign])),
};

/**
 * Stops the tab from going to another host, since only the daemon can tell where that name leads.
 * The errand then ends with the bare address. Returns what ends the confinement.
 * @param {number} tabId
 * @param {string} url
 */
async function confine(tabId, url) {
  const { host } = new URL(url);
  /** @type {{tabIds: number[], resourceTypes: "main_frame"[]}} */
  const ofTab = { tabIds: [tabId], resourceTypes: ["main_frame"] };
  /** @type {chrome.declarativeNetRequest.Rule[]} */
  const addRules = [{ id: ++lastRule, priority: 1, action: { type: "block" }, condition: ofTab }];
  for (const scheme of ["http", "https"]) {
    const condition = { ...ofTab, urlFilter: `|${scheme}://${host}/` };
    addRules.push({ id: ++lastRule, priority: 2, action: { type: "allow" }, condition });
  }
  const removeRuleIds = addRules.map((rule) => rule.id);
  await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });

  /** @param {{url: string}} request */
  function stopped({ url }) {
    if (new URL(url).host === host) return;
    errands.get(tabId)?.resolve({ type: "capture", url: redact(url), visit: newVisit() });
  }
  const requests = chrome.webRequest.onErrorOccurred;
  requests.addListener(stopped, { urls: ["*://*/*"], types: ["main_frame"], tabId });
  return () => {
    requests.removeListener(stopped);
    return chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds });
  };
}

/**
 * @param {string} url
 * @returns {Promise<Capture>}
 */
export async function readPage(url) {
  const reason = /^https?:/.test(url) ? refusal(url) : "it is not on the web";
  if (reason) throw refused(reason);
  // The tab is known before its page can speak.
  const { id = -1 } = await chrome.tabs.create({ url: "about:blank", active: false });
  /** @type {PromiseWithResolvers<Capture>} */
  const errand = Promise.withResolvers();
  errands.set(id, errand);
  const late = new SourError("unavailable", "The page did not load in the browser. Try again.");
  const timer = setTimeout(errand.reject, PATIENCE_MS, late);
  let release;
  try {
    release = await confine(id, url);
    await loaded(id);
    await chrome.tabs.update(id, { url, muted: true });
    return await errand.promise;
  } finally {
    clearTimeout(timer);
    await Promise.allSettled([chrome.tabs.remove(id)]);
    await release?.();
    // What a page sends as it closes is still not a visit.
    setTimeout(() => errands.delete(id), PATIENCE_MS);
  }
}
