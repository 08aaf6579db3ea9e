// Runs what a button's `data-action` names, and the actions that both pages offer.

import { namesOffered } from "./asking.js";
import { askHost, callBackground } from "./background-link.js";
import { asked, confirmed, remark, remarkingFailure } from "./dialogs.js";
import { targetOf } from "./dom.js";
import { counted } from "./words.js";

const HOUR_MS = 3_600_000;

/** @param {Record<string, (data: DOMStringMap) => unknown>} actions */
export function handleActions(actions) {
  document.addEventListener("click", (event) => {
    const data = targetOf(event, "[data-action]")?.dataset;
    const name = data?.action ?? "";
    if (data && Object.hasOwn(actions, name)) void remarkingFailure(() => actions[name](data));
  });
}

/**
 * Say how much would go, and forget it if the person agrees.
 * @param {Omit<Forget, "type">} what
 * @param {string} question
 * @param {string} [refusal]
 */
export async function offerToForget(what, question, refusal = "Cancel") {
  const { pages, visits } = await askHost({ type: "forget", ...what, count_only: true });
  if (!pages && !visits) return remark("Nothing of this is in your library.");
  const amount = `${counted(pages, "page")} and ${counted(visits, "visit")}`;
  if (
    !(await confirmed(question, `${amount} will be erased for good.`, {
      yes: "Forget",
      no: refusal,
    }))
  )
    return;
  await callBackground("forget", { type: "forget", ...what });
  remark(`Forgot ${amount}.`);
}

/** @param {string} site */
export const offerToPurge = (site) =>
  offerToForget({ site }, `${site} is blocked. Forget it too?`, "Keep");

export const forgetLastHour = () =>
  offerToForget({ since: new Date(Date.now() - HOUR_MS).toISOString() }, "Forget the last hour?");

/**
 * @param {string} site
 * @param {SiteAction | null} action
 */
export async function setRule(site, action) {
  await callBackground("changeRules", { type: "set_rule", site, action });
  if (action === "block") await offerToPurge(site);
}

/** @param {boolean} paused */
export const setPaused = (paused) => callBackground("changeRules", { type: "set_paused", paused });

/** @param {number} windowId */
export async function saveWindow(windowId) {
  const { tabs, withheld } = await callBackground("windowPages", windowId);
  if (!tabs.length) return remark("This window has no page that can be saved.");
  const question = `Save ${counted(tabs.length, "page")} as a session`;
  const today = new Date().toLocaleDateString("en-GB", { day: "numeric", month: "long" });
  const name = await asked(question, `Tabs of ${today}`, namesOffered("sessions"));
  if (!name) return;
  await askHost({ type: "save_session", name, tabs });
  remark(`Saved to “${name}”${withheld ? `, without ${counted(withheld, "private page")}` : ""}.`);
}
