// Puts each site's icon in place of its initial. None is fetched from the network.

import { askHost } from "./background-link.js";
import { onChange } from "./changes.js";
import { build } from "./dom.js";
import { IS_FIREFOX } from "./platform.js";

/** @type {Map<string, Promise<string | null>>} PNGs in base64, by origin. */
const icons = new Map();
/** @type {Promise<string> | undefined} What Chromium gives for a page that has no icon. */
let globe;

onChange(["forgot"], () => icons.clear());

/** @param {string} pageUrl */
async function fromChromium(pageUrl) {
  const response = await fetch(`/_favicon/?${new URLSearchParams({ pageUrl, size: "32" })}`);
  return btoa(String.fromCharCode(...new Uint8Array(await response.arrayBuffer())));
}

/** @param {string} url */
async function iconOf(url) {
  if (IS_FIREFOX) return askHost({ type: "get_icon", site: new URL(url).hostname });
  const png = await fromChromium(url);
  return png === (await (globe ??= fromChromium("https://sour.invalid/"))) ? null : png;
}

/**
 * @param {HTMLElement} root
 * @param {{knownOnly?: boolean}} [options]
 */
export function paintIcons(root, { knownOnly } = {}) {
  root.querySelectorAll("[data-icon]").forEach(async (tile) => {
    const url = tile.getAttribute("data-icon") ?? "";
    const origin = url.split("/", 3).join("/");
    if (!icons.has(origin) && !knownOnly)
      icons.set(
        origin,
        iconOf(url).catch(() => null),
      );
    const png = await icons.get(origin);
    if (png) tile.replaceChildren(build("img", { src: `data:image/png;base64,${png}`, alt: "" }));
  });
}
