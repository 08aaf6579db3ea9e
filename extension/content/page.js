// Follows the top document through its visits, and sends it whenever its text has changed.

/**
 * @typedef {object} Stay One visit, as this script knows it.
 * @property {string} url
 * @property {Visit} visit
 * @property {Permit} permit
 * @property {boolean} wary Whether this site has proved private too late before.
 * @property {number} status
 * @property {number} sequence
 * @property {string | null} sent What the last capture said.
 * @property {number} mostChars The most text that a capture has held.
 * @property {boolean} retracted Whether what was sent has been taken back.
 * @property {string[] | null} texts What the page last showed.
 */

/** @type {Stay | null} */
let stay = null;
/** @type {{url: string, at: number} | null} A new address whose content has not come yet. */
let move = null;
/** @type {number | null} When the next visit began, if not with the document. */
let restartedAt = null;
/** @type {Map<number, CapturedFrame>} */
const offeredFrames = new Map();

/** @param {Verdict["action"]} action */
const isReadable = (action) => action === "look" || action === "allow";

/**
 * @param {string} url
 * @param {number} at
 * @param {boolean} sameDocument
 * @returns {Promise<Stay>}
 */
async function beginStay(url, at, sameDocument) {
  move = null;
  if (sameDocument) offeredFrames.clear();
  const begun = await callBackground("beginVisit", { url, at, sameDocument });
  const status = (!sameDocument && navigationEntry()?.responseStatus) || 200;
  return {
    ...begun,
    url,
    status,
    sequence: 0,
    sent: null,
    mostChars: 0,
    retracted: false,
    texts: null,
  };
}

/**
 * @param {Stay} old
 * @param {string} url
 * @param {number} movedAt
 */
async function hasMovedOn(old, url, movedAt) {
  if (!isReadable(await callBackground("judge", { url }))) return true;
  const { texts } = await new PageCopy(old.permit.limits).fill();
  if (!old.texts && !isReadable(old.permit.action)) keepTitlePrivate(document.title);
  old.texts ??= texts;
  if (wasReplaced(old.texts, texts)) return true;
  const patienceLeft = movedAt + MOVE_PATIENCE_MS - Date.now();
  if (patienceLeft > 0) lookIn(patienceLeft);
  // Text that was not to be read must go before anything is sent, however long that takes.
  if (patienceLeft > 0 || !isReadable(old.permit.action)) return false;
  if (old.sent === null || wasAddedTo(old.texts, texts)) return true;
  await callBackground("readdress", { visit: old.visit, url });
  return false;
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
 * @param {number} mutations The count when the address was read.
 */
async function sendIfChanged(current, mutations) {
  const { url, visit, permit, status } = current;
  const { content, texts, sign } = await readDocument(permit);
  if (pageAddress() !== url && watch.mutations !== mutations) {
    // The copy may be part of one page and part of the next.
    current.texts ??= texts;
    return lookAfresh();
  }
  current.texts = isReadable(permit.action) ? texts : null;
  if (content.html && permit.action === "look" && current.sequence === 0) {
    const wait = await timeToSettle(current, texts);
    if (wait) return lookIn(wait);
  }
  const frames = content.html ? framesToSend(permit.limits) : [];
  const title = content.html ? document.title : "";
  const said =
    sign ?? [permit.action, title, ...texts, ...frames.map(({ html }) => html)].join("\n");
  if (said === current.sent) return;
  if (sign) {
    // A sign-in wall that takes an article's place does not make the article private.
    if (sign === "form" && current.mostChars >= SHELL_CHARS) return;
    await callBackground("withhold", { url, visit, sign });
    current.retracted = current.sequence > 0;
  } else if (current.retracted) return restartVisit();
  else {
    current.mostChars = Math.max(current.mostChars, charsIn(texts));
    const whole = { ...content, frames, status, media_type: document.contentType };
    await callBackground("keep", { url, visit, sequence: current.sequence++, content: whole });
  }
  current.sent = said;
}

async function lookAtPage() {
  const url = pageAddress();
  const { mutations } = watch;
  if (!stay) {
    const shownAt = performance.timeOrigin + (navigationEntry()?.activationStart ?? 0);
    stay = await beginStay(url, restartedAt ?? shownAt, false);
  } else if (url !== stay.url) {
    if (move?.url !== url) move = { url, at: Date.now() };
    const { at } = move;
    if (!(await hasMovedOn(stay, url, at))) return;
    if (pageAddress() !== url) return lookAfresh();
    stay = await beginStay(url, at, true);
  } else if (move) {
    move = null;
    await callBackground("readdress", { visit: stay.visit, url });
  }
  if (stay.permit.action !== "block") await sendIfChanged(stay, mutations);
}

function restartVisit() {
  stay = null;
  restartedAt = Date.now();
  void lookNow();
}

/** @param {Notice} notice */
function heedNotice(notice) {
  if (notice.type === "frames_wanted") return;
  if (notice.type === "frame") {
    if (notice.frame) offeredFrames.set(notice.frameId, notice.frame);
    else offeredFrames.delete(notice.frameId);
  } else if (notice.type === "verdict" && stay) {
    if (stay.permit.action === "block") return restartVisit();
    stay.permit = { ...stay.permit, action: notice.action };
  } else if (pageAddress() === (move ?? stay)?.url) {
    // Many pages note their scroll position in the history, and stay where they are.
    return;
  }
  lookAfresh();
}

function followPage() {
  onNotice(heedNotice);
  addEventListener("pageshow", ({ persisted }) => persisted && restartVisit());
  watchSelection((text) => {
    if (!stay || !isReadable(stay.permit.action)) return;
    const { visit, permit } = stay;
    const short = text.slice(0, permit.limits.MAX_QUERY_CHARS);
    void callBackground("select", { visit, url: pageAddress(), text: short });
  });
  keepLooking(lookAtPage);
}
