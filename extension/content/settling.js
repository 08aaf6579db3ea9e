// Holds back the first capture of a page that may yet prove private. Apps often draw their form or
// sign-out control last, and taking a capture back costs the host a rebuild of its index.

const QUIET_MS = 1_500;
/** For a site that has proved private too late before. */
const WARY_QUIET_MS = 6_000;
/** A page that never rests is sent after this many quiet spells would have passed. */
const MOST_SPELLS = 4;
/** With less text than this, a page is most likely an app that has yet to draw itself. */
const SHELL_CHARS = 100;

/**
 * @param {{visit: Visit, wary: boolean}} begun
 * @param {string[]} texts
 * @returns {Promise<number>} Milliseconds, or 0 to send now.
 */
async function timeToSettle({ visit, wary }, texts) {
  if (charsIn(texts) >= SHELL_CHARS && !(await seenResponse())?.noStore) return 0;
  const quiet = wary ? WARY_QUIET_MS : QUIET_MS;
  const began = Date.parse(visit.at);
  const loading = document.readyState !== "complete";
  const stirred = loading ? Date.now() : Math.max(watch.stirredAt, began);
  return Math.max(Math.min(stirred + quiet, began + MOST_SPELLS * quiet) - Date.now(), 0);
}
