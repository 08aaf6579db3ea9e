// Tells every part of the extension, the sender too, that something has changed.

// Unlike runtime messages, a broadcast channel never reaches or hears content scripts.
const NAME = "changes";
const outgoing = new BroadcastChannel(NAME);

/**
 * @param {Change} change
 * @param {number} [tabId]
 */
export function announce(change, tabId) {
  outgoing.postMessage({ change, tabId });
}

/**
 * @param {Change[]} changes
 * @param {(tabId?: number) => unknown} listener
 */
export function onChange(changes, listener) {
  new BroadcastChannel(NAME).addEventListener("message", ({ data }) => {
    if (changes.includes(data.change)) listener(data.tabId);
  });
}
