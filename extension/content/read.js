// Reads this document, whatever its kind, or finds the sign that it is private.

/**
 * @typedef {object} Reading
 * @property {Content} content
 * @property {string[]} texts The visible text, by which changes are told.
 * @property {Sign | null} sign
 * @property {number} [prose] How many characters of it are neither controls nor beside the content.
 */

/** @type {string | undefined} An app may keep an unread route's title when it shows the next. */
let privateTitle;
/** A sign-out control may stand in a menu that is drawn only while it is open. */
let provedSignedIn = false;

/** @param {string} title */
function keepTitlePrivate(title) {
  privateTitle = title;
}

/**
 * @param {Permit} permit
 * @param {string[]} leftOut Runs of text that belong to another page.
 * @returns {Promise<Reading>}
 */
async function readMarkup({ action, signs, limits }, leftOut = []) {
  const copy = await new PageCopy(limits, leftOut).fill();
  copy.shadowRoots.forEach(watchTree);
  // A frame is told to have changed by its markup, and says nothing of the page around it.
  if (window === top) copyLinkedData(copy.inert);
  if (document.title === privateTitle) copy.inert.head.replaceChildren();
  await yieldToPage();
  const shown = await privateSign(copy.inert.body, signs, isNoStore);
  provedSignedIn ||= shown === "signed_in";
  const sign = action === "allow" ? null : provedSignedIn ? "signed_in" : shown;
  await yieldToPage();
  const prose = proseLength(copy.inert.body, signs);
  await yieldToPage();
  const whole = sign ? "" : `<!doctype html>${copy.inert.documentElement.outerHTML}`;
  await yieldToPage();
  const content = {
    html: whole.slice(0, limits.MAX_HTML_CHARS),
    cut_short: copy.cutShort || whole.length > limits.MAX_HTML_CHARS,
    no_store: (await noStoreAnswer) ?? false,
  };
  return { content, texts: copy.texts, sign, prose };
}

/**
 * @param {Limits} limits
 * @returns {Content}
 */
function readPlainText({ MAX_TEXT_CHARS }) {
  const whole = document.querySelector("pre")?.textContent ?? "";
  return { text: whole.slice(0, MAX_TEXT_CHARS), cut_short: whole.length > MAX_TEXT_CHARS };
}

/**
 * @param {Limits} limits
 * @returns {Promise<Content>}
 */
async function readPdf({ MAX_PDF_BYTES }) {
  // Asking again for the result of a form could repeat what the form did.
  const cache = (await seenResponse())?.method === "GET" ? "force-cache" : "only-if-cached";
  const response = await fetch(loadedUrl(), { cache, mode: "same-origin" });
  if (!response.ok || Number(response.headers.get("content-length")) > MAX_PDF_BYTES) {
    await response.body?.cancel();
    return {};
  }
  const file = await response.blob();
  if (file.size > MAX_PDF_BYTES) return {};
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file);
  });
  return { pdf: String(reader.result).split("base64,")[1] };
}

function isMarkup() {
  return ["text/html", "application/xhtml+xml"].includes(document.contentType);
}

/**
 * Of images, data and other files only the address is kept.
 * @param {Permit} permit
 * @param {string[]} leftOut
 * @returns {Promise<Reading>}
 */
async function readDocument(permit, leftOut) {
  /** @type {Reading} */
  const bare = { content: {}, texts: [], sign: null };
  if (permit.action === "address_only") return bare;
  if (isMarkup()) return readMarkup(permit, leftOut);
  const isPdf = document.contentType === "application/pdf";
  if (!isPdf && !/^text\/(?:plain|markdown|x-)/.test(document.contentType)) return bare;
  if (permit.action !== "allow" && (await isNoStore())) return { ...bare, sign: "no_store_file" };
  // A file that cannot be had again is still kept by its address.
  if (isPdf) return { ...bare, content: await readPdf(permit.limits).catch(() => ({})) };
  const content = readPlainText(permit.limits);
  return { content, texts: [content.text ?? ""], sign: null };
}
