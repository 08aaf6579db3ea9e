// Decides when to look at the document again: soon after a change, but ever more rarely if it
// never rests.

const FIRST_DELAY_MS = 200;
const LAST_DELAY_MS = 15_000;
/** A tab that nobody looks at gets this many looks to finish drawing itself. */
const LOOKS_WHILE_HIDDEN = 8;

const watch = {
  look: async () => {},
  /** Counts up whenever the document changes. */
  mutations: 0,
  /** The first address at which it changed, since this was last cleared. */
  changedAt: "",
  /** When it last changed, or finished loading. */
  stirredAt: 0,
  changed: false,
  delay: FIRST_DELAY_MS,
  timer: 0,
  due: Infinity,
  lastLook: 0,
  hiddenLooks: 0,
  looking: false,
  again: false,
};

const treeObserver = new MutationObserver(() => {
  watch.mutations += 1;
  watch.changedAt ||= pageAddress();
  watch.stirredAt = Date.now();
  if (watch.changed || watch.hiddenLooks >= LOOKS_WHILE_HIDDEN) return;
  watch.changed = true;
  const rested = performance.now() - watch.lastLook > Math.max(watch.delay, 2_000);
  watch.delay = rested ? FIRST_DELAY_MS : Math.min(watch.delay * 2, LAST_DELAY_MS);
  lookIn(watch.delay);
});

/** @param {Node} root */
function watchTree(root) {
  treeObserver.observe(root, { subtree: true, childList: true, characterData: true });
}

/** @param {number} delay At the latest. */
function lookIn(delay) {
  if (performance.now() + delay >= watch.due) return;
  clearTimeout(watch.timer);
  watch.due = performance.now() + delay;
  watch.timer = setTimeout(lookNow, delay);
}

/** For when the person or the page has done something that may bring new content. */
function lookAfresh() {
  watch.delay = FIRST_DELAY_MS;
  watch.hiddenLooks = 0;
  lookIn(FIRST_DELAY_MS);
}

async function lookNow() {
  // Once the extension is updated or removed, this script has nobody to talk to.
  if (!chrome.runtime?.id) return treeObserver.disconnect();
  clearTimeout(watch.timer);
  watch.due = Infinity;
  watch.changed = false;
  watch.again = watch.looking;
  if (watch.looking) return;
  watch.looking = true;
  if (document.hidden) watch.hiddenLooks += 1;
  try {
    await watch.look();
  } catch (error) {
    console.debug("SOUR will try this page again.", error);
    lookIn(LAST_DELAY_MS);
  } finally {
    watch.looking = false;
    watch.lastLook = performance.now();
    if (watch.again) lookIn(watch.delay);
  }
}

/** @param {() => Promise<void>} look Never runs twice at once. */
function keepLooking(look) {
  watch.look = look;
  if (isMarkup()) {
    watchTree(document);
    // Style sheets and clicks reveal text without changing any.
    addEventListener("load", () => {
      watch.stirredAt = Date.now();
      lookAfresh();
    });
    addEventListener("click", ({ isTrusted }) => isTrusted && lookAfresh(), { capture: true });
    document.addEventListener("visibilitychange", lookAfresh);
  }
  void lookNow();
}
