// How the sidebar and the manager talk to the background, and through it to the host.

import { SourError } from "./errors.js";

/**
 * @template {keyof ViewCalls} C
 * @param {C} call
 * @param {Parameters<ViewCalls[C]>[0]} [argument]
 * @returns {Promise<Awaited<ReturnType<ViewCalls[C]>>>}
 */
export async function callBackground(call, argument) {
  const answer = await chrome.runtime.sendMessage({ call, argument });
  if (answer.error) throw new SourError(answer.error.code, answer.error.message);
  return answer.result;
}

/**
 * @template {RequestOf[keyof RequestOf]} R
 * @param {R} request
 */
export const askHost = (request) =>
  /** @type {Promise<ResultOf[R["type"]]>} */ (callBackground("ask", request));
