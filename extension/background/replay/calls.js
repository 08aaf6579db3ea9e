// What the host and the sidebar may ask of a replay.

import { redact } from "../../privacy/secrets.js";
import { SourError } from "../../shared/errors.js";
import { isWebUrl } from "../../shared/urls.js";
import { verdictOn } from "../rules.js";
import { pageIn } from "../tab-pages.js";
import { openGroup, resumeGroup } from "./group.js";
import { pageBehind } from "./placeholders.js";
import { endRun, noteRun, progressOfRuns, refreshRuns, revivedRun, runs } from "./runs.js";
import { armTimer, beginSteps, resumeSteps, setPace, step } from "./steps.js";

/** @param {OpenTabs} order */
export async function openTabs(order) {
  if (!order.tabs.every(({ url }) => isWebUrl(url))) {
    throw new SourError("bad_input", "Only web and file URLs are opened.");
  }
  await (order.step ? beginSteps(order) : openGroup(order));
}

/** Go on with what a restart cut off. */
export async function resumeReplays() {
  await refreshRuns();
  const [steps, group] = await Promise.all([revivedRun("steps"), revivedRun("group")]);
  if (steps?.isNewBrowser) await resumeSteps(steps.run);
  else if (steps) await noteRun(steps.run).then(() => armTimer());
  if (group) await (group.isNewBrowser || !group.run.paused ? resumeGroup : noteRun)(group.run);
}

export const REPLAY_CALLS = {
  replays: progressOfRuns,
  setPace,
  step: (/** @type {1 | -1} */ direction) => step(direction),
  resumeGroup: () => runs.group?.paused && resumeGroup(runs.group),
  endReplay: (/** @type {RunKind} */ kind) => endRun(runs[kind]),

  /**
   * A window's pages, and how many more it has that are private.
   * @param {number} windowId
   */
  async windowPages(windowId) {
    const open = (await chrome.tabs.query({ windowId })).flatMap((tab) => {
      const page = pageBehind(tab);
      return page ? { ...page, withheld: pageIn(tab)?.withheld } : [];
    });
    const tabs = open.flatMap(({ url, title, withheld }) => {
      const { action } = verdictOn(url);
      if (withheld || action === "block") return [];
      return { url: redact(url), title: action === "address_only" ? "" : redact(title) };
    });
    return { tabs, withheld: open.length - tabs.length };
  },
};
