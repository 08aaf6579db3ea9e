// The outbox's copy on disk. Labels lie apart from messages, so start-up reads no page text.

/**
 * @typedef {object} Label
 * @property {number} key Gives the order.
 * @property {string} slot A newer message takes the place of an older one with the same slot.
 * @property {number} size
 * @property {{url: string, visit: Visit}} [page] Set for a capture.
 * @property {RuleChange} [change] Set for a change of the rules.
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("outbox", 1);
opening.onupgradeneeded = () => {
  opening.result.createObjectStore("labels");
  opening.result.createObjectStore("messages");
};
const database = resultOf(opening);

/** @param {(labels: IDBObjectStore, messages: IDBObjectStore) => void} change */
async function write(change) {
  const transaction = (await database).transaction(["labels", "messages"], "readwrite", {
    durability: "strict",
  });
  change(transaction.objectStore("labels"), transaction.objectStore("messages"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} name */
const reading = async (name) => (await database).transaction(name).objectStore(name);

/** @returns {Promise<Label[]>} */
export const storedLabels = async () => resultOf((await reading("labels")).getAll());

/**
 * @param {number} key
 * @returns {Promise<Queueable | undefined>}
 */
export const storedMessage = async (key) => resultOf((await reading("messages")).get(key));

/**
 * @param {Label} label
 * @param {Queueable} message
 */
export const store = (label, message) =>
  write((labels, messages) => {
    labels.put(label, label.key);
    messages.put(message, label.key);
  });

/** @param {number} key */
export const unstore = (key) =>
  write((labels, messages) => {
    labels.delete(key);
    messages.delete(key);
  });
