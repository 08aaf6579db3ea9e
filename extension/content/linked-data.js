// Copies what a page says of itself in JSON-LD, from which the host reads its genre and author.

const MOST_LINKED_DATA = 5;
const MOST_LINKED_DATA_CHARS = 64 * 1024;

/**
 * Written out afresh, so that no escape hides a secret from redaction and no string ends the script.
 * @param {string} source
 */
function rewritten(source) {
  if (source.length > MOST_LINKED_DATA_CHARS) return [];
  try {
    return JSON.stringify(JSON.parse(source)).replace(/<(?=[/!])/g, "\\u003c");
  } catch {
    return [];
  }
}

/**
 * It goes in the head, where it counts as neither prose nor a change of text.
 * @param {Document} copy
 */
function copyLinkedData(copy) {
  const type = "application/ld+json";
  const scripts = [...document.querySelectorAll(`script[type="${type}" i]`)];
  const sources = scripts.slice(0, MOST_LINKED_DATA).flatMap((own) => rewritten(own.textContent));
  for (const textContent of sources) {
    copy.head.append(Object.assign(copy.createElement("script"), { type, textContent }));
  }
}
