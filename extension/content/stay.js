// The visit that the top document is in.

/**
 * @typedef {object} Stay One visit, as this script knows it.
 * @property {string} url
 * @property {Visit} visit
 * @property {Permit} permit
 * @property {boolean} wary Whether this site has proved private too late before.
 * @property {number} status
 * @property {number} sequence
 * @property {string | null} sent What the last capture said.
 * @property {Content | null} held A first capture that waits for the page to settle.
 * @property {number} mostProse The most prose that a capture has held.
 * @property {boolean} retracted Whether what was sent has been taken back.
 * @property {boolean} sealed Whether it was forgotten or met a pause, so that no more is sent.
 * @property {string[] | null} texts What the page last showed.
 * @property {string} title
 * @property {string[]} inherited The previous route's text, which is still showing.
 * @property {number | null} replacedAt When other text took the place of what was sent.
 */

/** @type {Stay | null} */
let stay = null;
/** @type {number | null} When the next visit began, if not with the document. */
let restartedAt = null;
/** @type {Map<number, CapturedFrame>} */
const offeredFrames = new Map();

/** @param {Verdict["action"]} action */
const isReadable = (action) => action === "look" || action === "allow";
/** @param {Stay} current */
const isUnread = ({ sealed, permit }) => sealed || !isReadable(permit.action);

/**
 * @param {string} url
 * @param {number} at
 * @param {boolean} sameDocument
 * @returns {Promise<Stay>}
 */
async function beginStay(url, at, sameDocument) {
  if (sameDocument) offeredFrames.clear();
  const begun = await callBackground("beginVisit", { url, at, sameDocument });
  const status = (!sameDocument && navigationEntry()?.responseStatus) || 200;
  return {
    ...begun,
    url,
    status,
    sequence: 0,
    sent: null,
    held: null,
    mostProse: 0,
    retracted: false,
    texts: null,
    title: "",
    inherited: [],
    replacedAt: null,
  };
}

/** @param {Stay} current */
function seal(current) {
  Object.assign(current, { sealed: true, held: null, texts: null });
}

function restartVisit() {
  stay = null;
  restartedAt = Date.now();
  void lookNow();
}
