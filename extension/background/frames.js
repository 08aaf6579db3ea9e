// Passes a frame's content to the top frame's script, which sends it with the page.

import { siteOf } from "../privacy/sites.js";
import { actionFor } from "./rules.js";
import { notify } from "./tab-pages.js";
import { permitTo } from "./visits.js";

/** Most advertisements are too small or too short to count. These networks' are not. */
const ADVERTISERS =
  /(?:^|\.)(?:doubleclick|googlesyndication|2mdn|adnxs|amazon-adsystem|criteo|outbrain|taboola|privacy-mgmt)\.(?:com|net)$/;

/**
 * A frame is read only if both it and the page around it may be.
 * @param {Source} source
 */
function frameAction({ tab, url }) {
  const actions = [actionFor(tab, tab.url ?? ""), actionFor(tab, url)];
  const readable = actions.every((action) => action === "look" || action === "allow");
  return readable && !ADVERTISERS.test(siteOf(url)) ? actions[1] : "block";
}

/** @param {Source} source */
export const permitFrame = (source) => permitTo(frameAction(source));

/**
 * @param {Source} source
 * @param {{frame: CapturedFrame | null}} offer Null takes back what the frame offered before.
 */
export async function forwardFrame(source, offer) {
  const { frame } = offer;
  if (frame && frameAction(source) === "block") return;
  await notify(source.tabId, { type: "frame", frameId: source.frameId, frame }, { frameId: 0 });
}
