// Holds back the first capture of a page that may yet prove private. Apps often draw their form or
// sign-out control last, and taking a capture back has the host rewrite its files.

const QUIET_MS = 1_500;
/** For a site that has proved private too late before. */
const WARY_QUIET_MS = 6_000;
/** A page that never rests is sent after this many quiet spells would have passed. */
const MOST_SPELLS = 4;
/** With less text than this, a page is most likely an app that has yet to draw itself. */
const SHELL_CHARS = 100;

/** A page that is left sooner than this was only passing the reader on. */
const GLANCE_MS = 300;

/**
 * @param {{visit: Visit, wary: boolean}} begun
 * @param {string[]} texts
 * @param {number} readAt On a busy machine, the page may have changed and settled since.
 * @returns {Promise<{wait: number, keepIfLeft: boolean}>} Milliseconds, or 0 to send now.
 */
async function timeToSettle({ visit, wary }, texts, readAt) {
  const noStore = (await seenResponse())?.noStore;
  const isDrawn = charsIn(texts) >= SHELL_CHARS && !noStore;
  if (isDrawn || (!document.scripts.length && texts.length)) return { wait: 0, keepIfLeft: false };
  const quiet = wary ? WARY_QUIET_MS : QUIET_MS;
  // A visit begins with the request, and a slow server must not use up the page's time.
  const parsedAt = performance.timeOrigin + (navigationEntry()?.domInteractive ?? 0);
  const began = Math.max(Date.parse(visit.at), parsedAt);
  const stirred = document.readyState === "complete" ? Math.max(watch.stirredAt, began) : readAt;
  const wait = Math.max(Math.min(stirred + quiet, began + MOST_SPELLS * quiet) - readAt, 0);
  const untilSeen = began + (noStore ? quiet : GLANCE_MS) - readAt;
  return {
    wait: untilSeen > 0 ? Math.min(wait, untilSeen) : wait,
    keepIfLeft: untilSeen <= 0 && texts.length > 0,
  };
}
