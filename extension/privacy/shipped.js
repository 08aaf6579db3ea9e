// The rule set that ships with SOUR. The host reads the same file.
// It is fetched, because Chromium cannot restart a service worker that imports a JSON module.

/** @type {Shipped | undefined} */
let loaded;

export async function loadShipped() {
  loaded = await (await fetch(new URL("shipped.json", import.meta.url))).json();
}

export function shipped() {
  if (!loaded) throw new Error("The privacy rules are not loaded yet.");
  return loaded;
}

/**
 * Something that is made from the rules once, when it is first needed.
 * @template T
 * @param {(rules: Shipped) => T} make
 * @returns {() => T}
 */
export function fromShipped(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make(shipped()));
}
