// Waits for a browser event that may come just after a content script's message.

const PATIENCE_MS = 250;
const STEP_MS = 10;

/**
 * @template T
 * @param {() => T | undefined} read
 * @returns {Promise<T | undefined>}
 */
export async function soon(read) {
  for (let waited = 0; waited < PATIENCE_MS && read() === undefined; waited += STEP_MS) {
    await new Promise((resolve) => setTimeout(resolve, STEP_MS));
  }
  return read();
}
