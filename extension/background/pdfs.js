// Keeps PDFs in Firefox, whose viewer admits no content script.

import { MAX_PDF_BYTES } from "../shared/limits.js";
import { withoutAnchor } from "../shared/urls.js";
import { keep, withhold } from "./captures.js";
import { lastResponse } from "./responses.js";
import { isRobotTab } from "./robot.js";
import { pageIn } from "./tab-pages.js";
import { beginVisit } from "./visits.js";

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { cache: "force-cache", credentials: "include" });
  const isPdf = response.ok && response.headers.get("content-type")?.includes("application/pdf");
  if (!isPdf || Number(response.headers.get("content-length")) > MAX_PDF_BYTES) {
    await response.body?.cancel();
    return undefined;
  }
  const bytes = new Uint8Array(await response.arrayBuffer());
  return bytes.length <= MAX_PDF_BYTES ? bytes.toBase64() : undefined;
}

/** @type {Set<number>} */
const busyTabs = new Set();

/**
 * @param {Source} source
 * @param {{at: number, noStore: boolean}} response
 */
async function keepPdf(source, { at, noStore }) {
  const { url } = source;
  const { visit, permit } = await beginVisit(source, { url, at, sameDocument: false });
  if (permit.action === "block") return;
  if (permit.action === "look" && noStore) {
    return withhold(source, { url, visit, sign: "no_store_file", earlier: [] });
  }
  // A file that cannot be had again is still kept by its address.
  const pdf =
    permit.action === "address_only" ? undefined : await download(url).catch(() => undefined);
  await keep(source, { url, visit, sequence: 0, content: { pdf, media_type: "application/pdf" } });
}

/** @param {chrome.tabs.Tab} tab */
export async function keepIfPdf(tab) {
  const url = withoutAnchor(tab.url ?? "");
  const response = lastResponse(url);
  const tabId = tab.id;
  // Asking again for the result of a form could repeat what the form did.
  if (!response?.isPdf || response.method !== "GET") return;
  if (tabId === undefined || tab.status !== "complete" || busyTabs.has(tabId)) return;
  const page = pageIn(tab);
  const seen = page && Date.parse(page.visit.at) >= Math.floor(response.at);
  const newlyAllowed = page?.action === "allow" && (page.withheld || page.outcome === "reading");
  if (seen && (!newlyAllowed || page.openedInPause)) return;
  busyTabs.add(tabId);
  await keepPdf({ tab, tabId, frameId: 0, url }, response).finally(() => busyTabs.delete(tabId));
}

/**
 * Firefox may tell of a response only after its tab has loaded.
 * @param {{tabId: number, frameId: number, url: string}} request
 */
export async function keepLatePdf({ tabId, frameId, url }) {
  if (!lastResponse(url)?.isPdf || frameId !== 0 || tabId < 0 || isRobotTab(tabId)) return;
  // The tab of a download is closed at once.
  await chrome.tabs.get(tabId).then(keepIfPdf, () => {});
}

/** Allowing a site keeps the PDF in front, as it does any other page. */
export async function keepPdfsInFront() {
  await Promise.all((await chrome.tabs.query({ active: true })).map(keepIfPdf));
}
