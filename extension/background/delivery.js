// Hands the outbox to the host, in order. The host ignores repeats, so each counts exactly once.

import { announce } from "../shared/changes.js";
import { SourError } from "../shared/errors.js";
import { ask, host } from "./host.js";
import { enqueue, firstEntry, messageOf, remove } from "./outbox.js";

const PASSING_FAULTS = ["busy", "storage", "unavailable"];
/** A message that the host keeps failing on must not hold up the rest. */
const MAX_INTERNAL_FAULTS = 3;
const RETRY_MS = 2_000;

let running = false;
let retryTimer = 0;

export const delivery = {
  /** Why a connected host takes nothing, such as a full disk. */
  trouble: "",
  /** @type {(message: Queueable, answer: unknown) => void} Gets a result or a SourError. */
  onSettled: () => {},
};

/** @param {string} trouble */
function report(trouble) {
  if (trouble === delivery.trouble) return;
  delivery.trouble = trouble;
  announce("health");
}

/**
 * @param {import("./outbox.js").Entry} entry
 * @returns {Promise<boolean>} Whether the entry is done with.
 */
async function attempt(entry) {
  const message = await messageOf(entry);
  const answer = message && (await ask(message).catch(SourError.from));
  if (
    answer instanceof SourError &&
    (PASSING_FAULTS.includes(answer.code) ||
      (answer.code === "internal" && ++entry.tries < MAX_INTERNAL_FAULTS))
  ) {
    report(host.connected ? answer.message : "");
    return false;
  }
  const removed = remove(entry);
  if (message) delivery.onSettled(message, answer);
  await removed;
  return true;
}

export async function deliver() {
  if (running) return;
  running = true;
  clearTimeout(retryTimer);
  try {
    for (let entry; (entry = firstEntry());) {
      if (!(await attempt(entry))) {
        // Without a connection, the next welcome starts delivery again.
        if (host.connected) retryTimer = setTimeout(deliver, RETRY_MS);
        return;
      }
      report("");
    }
    report("");
  } finally {
    running = false;
  }
}

/**
 * Send a message now or, failing that, later.
 * @param {Queueable} message
 * @returns {Promise<boolean>} Whether the outbox had room.
 */
export async function post(message) {
  const accepted = await enqueue(message);
  if (!host.connected || delivery.trouble) announce("health");
  void deliver();
  return accepted;
}
