// Acts on what the host says: its welcome, its answers to queued messages, and its own requests.

import { announce } from "../shared/changes.js";
import { SourError } from "../shared/errors.js";
import { noteAnswer } from "./captures.js";
import { deliver } from "./delivery.js";
import { recheckOpenPages } from "./forget.js";
import { openTabs, resumeReplays } from "./replay/calls.js";
import { refreshRuns } from "./replay/runs.js";
import { confirmRules } from "./rules.js";

/** @param {Rules} rules */
export function onWelcome(rules) {
  confirmRules(rules);
  announce("library");
  void deliver();
  void resumeReplays();
}

/**
 * @param {Queueable} message
 * @param {unknown} answer
 */
export function onSettled(message, answer) {
  if (message.type === "capture") noteAnswer(message, /** @type {Captured | SourError} */ (answer));
  else if (message.type === "set_rule" || message.type === "set_paused") {
    if (answer instanceof SourError) announce("rules");
    else confirmRules(/** @type {Rules} */ (answer));
  }
}

/**
 * @param {HostMessage} message
 * @param {import("./connection.js").Connection} connection
 */
export async function onPush(message, connection) {
  if (message.type === "rules_changed") confirmRules(message.rules);
  else if (message.type === "library_changed") {
    announce("library");
    if (!message.forgot) return;
    announce("forgot");
    await Promise.all([recheckOpenPages(), refreshRuns()]);
  } else if (message.type === "open_tabs") {
    const { id } = message;
    const failure = await openTabs(message).catch(SourError.from);
    connection.send(
      failure
        ? { type: "error", id, code: failure.code, message: failure.message }
        : { type: "reply", id, result: null },
    );
  }
}
