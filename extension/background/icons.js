// Gives the host the icon of each saved page, since Firefox lets no extension read its own store.

import { ask } from "./host.js";
import { pageIn } from "./tab-pages.js";

const SIZE = 32;
/** @type {Map<number, string>} The visit whose icon each tab last gave. */
const given = new Map();

/** @param {number} [tabId] */
export async function keepIcon(tabId = -1) {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  const page = tab && pageIn(tab);
  // Any other kind of address would have to be fetched.
  if (page?.outcome !== "saved" || !tab?.favIconUrl?.startsWith("data:image/")) return;
  if (given.get(tabId) === page.visit.id) return;
  given.set(tabId, page.visit.id);
  const image = Object.assign(new Image(), { src: tab.favIconUrl });
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0, SIZE, SIZE);
  await ask({ type: "keep_icon", url: page.url, png: canvas.toDataURL().split(",")[1] });
}
