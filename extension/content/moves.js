// Tells when a single-page app has really moved on. Its address changes first and its content
// later, and the old content must not be filed under the new address.

/** More than a clock, a counter or a spinner changes. */
const REPLACED_CHARS = 200;
const ADDED_CHARS = 40;
/** After this long, what stands on the page is taken to be all that the new address brings. */
const MOVE_PATIENCE_MS = 3_000;

/** A fragment names another page only when it is a route, such as `#/a` or `#!a`. */
function pageAddress() {
  return /^#[/!]/.test(location.hash) ? location.href : location.href.split("#")[0];
}

/** @param {string[]} texts */
function charsIn(texts) {
  return texts.reduce((sum, text) => sum + text.length, 0);
}

/**
 * @param {string[]} texts
 * @param {string[]} others
 */
function missingFrom(texts, others) {
  const known = new Set(others);
  return texts.filter((text) => !known.has(text));
}

/**
 * @param {string[]} before
 * @param {string[]} now
 */
function wasReplaced(before, now) {
  const gone = missingFrom(before, now);
  const longest = before.reduce((best, text) => (text.length > best.length ? text : best), "");
  return gone.includes(longest) || charsIn(gone) >= Math.min(REPLACED_CHARS, charsIn(before) / 3);
}

/**
 * As when an item opens over a list, or the next article is appended.
 * @param {string[]} before
 * @param {string[]} now
 */
function wasAddedTo(before, now) {
  return charsIn(missingFrom(now, before)) >= ADDED_CHARS;
}

/**
 * As when a short list turns its page. Numbers alone may be a clock.
 * @param {string[]} before
 * @param {string[]} now
 */
function wasSwapped(before, now) {
  const [old, fresh] = [before, now].map((texts) => texts.map((text) => text.replace(/\d+/g, "")));
  return missingFrom(old, fresh).length > 0 && missingFrom(fresh, old).length > 0;
}

/**
 * Whether two addresses differ only in tracking parameters, which pages often tidy away.
 * @param {string} first
 * @param {string} second
 * @param {string} tracking
 */
function isSamePage(first, second, tracking) {
  const pattern = new RegExp(tracking, "i");
  const [one, other] = [first, second].map((address) => {
    const url = new URL(address);
    const parameters = url.search.slice(1).split("&");
    url.search = parameters.filter((part) => part && !pattern.test(part)).join("&");
    return url.href;
  });
  return one === other;
}
