// Follows the top document from visit to visit.

/** The host refuses a visit that began before it heard of a retraction. */
const AFTER_RETRACTION_MS = 1_500;

/** @type {{url: string, at: number} | null} A new address whose content has not come yet. */
let move = null;
/** @type {number | null} The count of mutations when a pause began. */
let mutationsAtPause = null;

/**
 * @param {Stay} old
 * @param {string} url
 * @param {number} movedAt
 * @returns {Promise<string[] | null>} The old text that still shows, or null if it is no new page.
 */
async function moveOn(old, url, movedAt) {
  if (!isReadable(await callBackground("judge", { url }))) return [];
  const { texts } = await new PageCopy(old.permit.limits).fill();
  if (old.sealed && watch.changedAt === old.url) old.texts = null;
  if (isUnread(old) && (!old.texts || document.title === old.title))
    keepTitlePrivate(document.title);
  watch.changedAt = "";
  old.texts ??= texts;
  if (wasReplaced(old.texts, texts)) return [];
  const patienceLeft = movedAt + MOVE_PATIENCE_MS - Date.now();
  if (patienceLeft > 0) lookIn(patienceLeft);
  // Text that was not to be read must go before anything is sent, however long that takes.
  if (patienceLeft > 0 || isUnread(old)) return null;
  if (old.sent === null || wasSwapped(old.texts, texts)) return [];
  if (wasAddedTo(old.texts, texts)) return old.texts;
  await callBackground("readdress", { visit: old.visit, url });
  return null;
}

/**
 * Note what a sealed page shows, in this tab alone, to know when the app has moved on from it.
 * @param {Stay} current
 */
async function noteSealedText(current) {
  if (!isReadable(await callBackground("judge", { url: current.url }))) return;
  watch.changedAt = "";
  const { mutations } = watch;
  const { texts } = await new PageCopy(current.permit.limits).fill();
  const isWhole = watch.mutations === mutations && pageAddress() === current.url;
  Object.assign(current, { texts: isWhole ? texts : null, title: document.title });
}

async function lookAtPage() {
  const url = pageAddress();
  const { mutations } = watch;
  if (!stay) {
    move = null;
    const shownAt = performance.timeOrigin + (navigationEntry()?.activationStart ?? 0);
    stay = await beginStay(url, restartedAt ?? shownAt, false);
  } else if (!isSamePage(url, stay.url, stay.permit.tracking)) {
    if (move?.url !== url) move = { url, at: Date.now() };
    const { at } = move;
    const inherited = await moveOn(stay, url, at);
    if (!inherited) return;
    if (pageAddress() !== url) return lookAfresh();
    await sendHeld(stay);
    move = null;
    stay = { ...(await beginStay(url, at, true)), inherited };
  } else if (move || url !== stay.url) {
    move = null;
    stay.url = url;
    await callBackground("readdress", { visit: stay.visit, url });
  }
  if (stay.sealed) await noteSealedText(stay);
  else if (stay.permit.action !== "block" && mutationsAtPause === null) {
    await sendIfChanged(stay, mutations);
  }
}

/**
 * A frame withdraws its content when it proves private.
 * @param {Stay | null} current
 * @param {number} frameId
 */
async function dropFrame(current, frameId) {
  if (!offeredFrames.delete(frameId) || !current) return;
  current.held = null;
  if (current.sequence > 0) await withhold(current, "signed_in");
  lookIn(AFTER_RETRACTION_MS);
}

/** @param {Notice} notice */
function heedNotice(notice) {
  switch (notice.type) {
    case "frames_wanted":
      return;
    case "frame":
      if (!notice.frame) return void dropFrame(stay, notice.frameId);
      offeredFrames.set(notice.frameId, notice.frame);
      break;
    case "forgotten":
      if (stay) seal(stay);
      break;
    case "paused":
      mutationsAtPause ??= watch.mutations;
      return;
    case "resumed":
      if (stay && (mutationsAtPause ?? watch.mutations) !== watch.mutations) seal(stay);
      mutationsAtPause = null;
      break;
    case "verdict":
      if (!stay) break;
      if (stay.permit.action === "block" && !stay.sequence && !stay.sealed) return restartVisit();
      stay.permit = { ...stay.permit, action: notice.action };
      break;
    case "navigated":
      // Many pages note their scroll position in the history, and stay where they are.
      if (pageAddress() === (move ?? stay)?.url) return;
  }
  lookAfresh();
}

function followPage() {
  onNotice(heedNotice);
  addEventListener("pagehide", () => void sendHeld(stay));
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    mutationsAtPause = null;
    restartVisit();
  });
  watchSelection((text) => {
    if (!stay || isUnread(stay)) return;
    const { visit, permit } = stay;
    const short = text.slice(0, permit.limits.MAX_QUERY_CHARS);
    void callBackground("select", { visit, url: pageAddress(), text: short });
  });
  keepLooking(lookAtPage);
}
