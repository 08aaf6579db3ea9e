// Sends the top document whenever its text has changed, and takes it back if it proves private.

/** Some apps draw the next page first, and change the address afterwards. */
const REPLACEMENT_PATIENCE_MS = 1_000;
/** A sign-out control that comes late also tells against the routes just before it. */
const LATE_SIGN_MS = 30_000;

/** @type {{url: string, at: string}[]} This document's latest visits of which something was sent. */
let sentLately = [];

function lateVisits() {
  sentLately = sentLately.filter(({ at }) => Date.now() - Date.parse(at) < LATE_SIGN_MS);
  return sentLately;
}

/** @param {Limits} limits */
function framesToSend({ MAX_FRAMES, MAX_HTML_CHARS }) {
  let room = MAX_HTML_CHARS;
  return [...offeredFrames.values()]
    .filter(({ html }) => (room -= html.length) >= 0)
    .slice(0, MAX_FRAMES);
}

/**
 * @param {Stay} current
 * @param {Content} content
 */
function send(current, content) {
  const { url, visit, status } = current;
  if (current.sequence === 0) lateVisits().push({ url, at: visit.at });
  current.held = null;
  const whole = { ...content, status, media_type: document.contentType };
  return callBackground("keep", { url, visit, sequence: current.sequence++, content: whole });
}

/**
 * For a page that is left before it has settled.
 * @param {Stay | null} current
 */
async function sendHeld(current) {
  if (current?.held) await send(current, current.held);
}

/**
 * @param {Stay} current
 * @param {Sign} sign
 * @param {{url: string, at: string}[]} earlier
 */
async function withhold(current, sign, earlier = []) {
  const { url, visit } = current;
  current.held = null;
  current.retracted = current.sequence > 0;
  await callBackground("withhold", { url, visit, sign, earlier });
}

/**
 * @param {Stay} current
 * @param {string[]} texts
 * @returns {number} Milliseconds in which the address may yet follow the text.
 */
function timeForAddress(current, texts) {
  const replaced = current.sequence > 0 && current.texts && wasReplaced(current.texts, texts);
  current.replacedAt = replaced ? (current.replacedAt ?? Date.now()) : null;
  return current.replacedAt ? current.replacedAt + REPLACEMENT_PATIENCE_MS - Date.now() : 0;
}

/**
 * @param {Stay} current
 * @param {number} mutations The count when the address was read.
 */
async function sendIfChanged(current, mutations) {
  const { url, permit } = current;
  const readAt = Date.now();
  const { content, texts, sign, prose } = await readDocument(permit, current.inherited);
  if (current.sealed) return;
  if (pageAddress() !== url && watch.mutations !== mutations) {
    // The copy may be part of one page and part of the next.
    current.texts ??= texts;
    return lookAfresh();
  }
  const patience = sign ? 0 : timeForAddress(current, texts);
  if (patience > 0) return lookIn(patience);
  const title = content.html ? document.title : "";
  Object.assign(current, { texts: isUnread(current) ? null : texts, title, replacedAt: null });
  if (current.inherited.length && wasReplaced(current.inherited, texts)) {
    current.inherited = [];
    return lookNow();
  }
  const frames = content.html ? framesToSend(permit.limits) : [];
  if (content.html && permit.action === "look" && current.sequence === 0) {
    const { wait, keepIfLeft } = await timeToSettle(current, texts, readAt);
    current.held = keepIfLeft && !sign ? { ...content, frames } : null;
    if (wait) return lookIn(wait);
  }
  const said =
    sign ?? [permit.action, title, ...texts, ...frames.map(({ html }) => html)].join("\n");
  if (said === current.sent) return;
  if (sign) {
    // A sign-in wall that takes an article's place does not make the article private.
    if (sign === "form" && current.mostProse >= permit.signs.least_prose) return;
    await withhold(current, sign, sign === "signed_in" ? lateVisits().splice(0) : []);
  } else if (current.retracted) return restartVisit();
  else {
    current.mostProse = Math.max(current.mostProse, prose ?? 0);
    await send(current, { ...content, frames });
  }
  current.sent = said;
}
