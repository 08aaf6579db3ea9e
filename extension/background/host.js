// Keeps a greeted connection to the host, and knows why there is none.

import { announce } from "../shared/changes.js";
import { SourError } from "../shared/errors.js";
import { browserName } from "../shared/platform.js";
import { Connection } from "./connection.js";

const FIRST_RETRY_MS = 1_000;
const LAST_RETRY_MS = 30_000;

/** @type {Promise<Connection> | null} */
let greeted = null;
let retryMs = FIRST_RETRY_MS;
let retryTimer = 0;
let failedAt = 0;

export const host = {
  connected: false,
  /** Why the last connection failed. Empty while the first is being made. */
  trouble: "",
  /** @type {(rules: Rules) => void} */
  onWelcome: () => {},
  /** @type {(message: HostMessage, connection: Connection) => void} */
  onPush: () => {},
};

/** @param {string} cause */
function lost(cause) {
  greeted = null;
  failedAt = Date.now();
  host.connected = false;
  host.trouble = cause;
  announce("health");
  retryTimer = setTimeout(reconnect, retryMs);
  retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
}

async function greet() {
  clearTimeout(retryTimer);
  /** @type {Connection} */
  const connection = new Connection((message) => host.onPush(message, connection), lost);
  try {
    const { version } = chrome.runtime.getManifest();
    const welcome = await connection.ask({ type: "hello", version, browser: browserName() });
    retryMs = FIRST_RETRY_MS;
    host.connected = true;
    host.trouble = "";
    host.onWelcome(welcome.rules);
    announce("health");
    return connection;
  } catch (error) {
    const { message } = SourError.from(error);
    connection.close(message);
    throw new SourError("unavailable", message);
  }
}

/** Connect, unless that is done or under way. A failure shows in `host.trouble`. */
export async function reconnect() {
  await Promise.allSettled([(greeted ??= greet())]);
}

/**
 * @template {RequestOf[keyof RequestOf]} R
 * @param {R} request
 * @returns {Promise<ResultOf[R["type"]]>}
 */
export async function ask(request) {
  // Each attempt starts a process, so a burst of requests shares one failure.
  if (!greeted && Date.now() - failedAt < FIRST_RETRY_MS) {
    throw new SourError("unavailable", host.trouble);
  }
  const connection = await (greeted ??= greet());
  return connection.ask(request);
}
