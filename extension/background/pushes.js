// Acts on what the host says: its welcome, its answers to queued messages, and its own requests.

import { announce } from "../shared/changes.js";
import { SourError } from "../shared/errors.js";
import { noteAnswer } from "./captures.js";
import { deliver } from "./delivery.js";
import { recheckOpenPages } from "./forget.js";
import { openTabs, resumeReplays } from "./replay/calls.js";
import { refreshRuns } from "./replay/runs.js";
import { readPage } from "./robot.js";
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
 * @param {import("./connection.js").Connection} connection
 * @param {number} id
 * @param {unknown} result
 */
function reply(connection, id, result) {
  connection.send(
    result instanceof SourError
      ? { type: "error", id, code: result.code, message: result.message }
      : { type: "reply", id, result },
  );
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
    reply(connection, id, failure ?? null);
  } else if (message.type === "read_page") {
    reply(connection, message.id, await readPage(message.url).catch(SourError.from));
  }
}
