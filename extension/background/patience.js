// Waits for a browser event that may come just after a content script's message.

import { sleep } from "../shared/sleep.js";

/** Firefox holds `webRequest` events back until it is idle, for up to this long. */
const PATIENCE_MS = 250;
const STEP_MS = 10;

/**
 * @template T
 * @param {() => T | undefined} read It is not called again once it has given a value.
 * @returns {Promise<T | undefined>}
 */
export async function soon(read) {
  for (let waited = 0; waited < PATIENCE_MS; waited += STEP_MS) {
    const value = read();
    if (value !== undefined) return value;
    await sleep(STEP_MS);
  }
  // A busy browser is later still, but it sends what is due before it answers a question.
  await chrome.runtime.getPlatformInfo();
  return read();
}
