// Answers messages from the extension's own parts, each according to where it comes from.

import { SourError } from "../shared/errors.js";
import { CONTENT_CALLS } from "./content-calls.js";
import { isRobotTab, ROBOT_CALLS } from "./robot.js";
import { VIEW_CALLS } from "./view-calls.js";

/**
 * @param {object} calls
 * @param {string} name
 * @returns {Function}
 */
function find(calls, name) {
  if (!Object.hasOwn(calls, name))
    throw new SourError("unknown_type", `“${name}” is not allowed here.`);
  return Reflect.get(calls, name);
}

/** @param {string} url */
function originOf(url) {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/**
 * @param {{call: string, argument?: any}} message
 * @param {chrome.runtime.MessageSender} sender
 */
function dispatch({ call, argument }, { id, url = "", tab, frameId = 0 }) {
  if (id !== chrome.runtime.id) throw new SourError("bad_input", "The sender is not SOUR.");
  if (url.startsWith(chrome.runtime.getURL(""))) return find(VIEW_CALLS, call)(argument);
  const handler = find(isRobotTab(tab?.id) ? ROBOT_CALLS : CONTENT_CALLS, call);
  const claimed = argument?.url ?? argument?.frame?.url ?? url;
  if (tab?.id === undefined || tab.incognito || originOf(claimed) !== originOf(url)) {
    throw new SourError("bad_input", "A page may speak only of itself, and not in private.");
  }
  return handler({ tab, tabId: tab.id, frameId, url }, argument);
}

/**
 * @param {{call: string, argument?: unknown}} message
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Answer<unknown>>}
 */
export async function route(message, sender) {
  try {
    return { result: (await dispatch(message, sender)) ?? null };
  } catch (error) {
    const { code, message } = SourError.from(error);
    return { error: { code, message } };
  }
}
