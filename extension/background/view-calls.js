// All that the sidebar and the manager may ask.

import { announce } from "../shared/changes.js";
import { post } from "./delivery.js";
import { forget } from "./forget.js";
import { ask, reconnect } from "./host.js";
import { dropCaptures, setLostCount } from "./outbox.js";
import { REPLAY_CALLS } from "./replay/calls.js";
import { verdictOn } from "./rules.js";
import { health, stateOf } from "./state.js";

export const VIEW_CALLS = {
  ...REPLAY_CALLS,
  ask,
  forget,
  health,
  reconnect,
  dismissLosses: () => setLostCount(0),

  /**
   * Null if the tab has closed.
   * @param {number} tabId
   */
  tabState: (tabId) => chrome.tabs.get(tabId).then(stateOf, () => null),

  /**
   * Takes effect at once, whether or not the host can be reached.
   * @param {RuleChange} change
   */
  async changeRules(change) {
    await post(change);
    announce("rules");
    if (change.type === "set_rule" && change.action === "block") {
      await dropCaptures(({ url }) => verdictOn(url).action === "block");
    }
  },
};
