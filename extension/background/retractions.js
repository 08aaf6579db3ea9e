// Remembers the sites whose pages proved private only after a capture had left.

import { siteOf } from "../privacy/sites.js";

/** @param {string} url */
const keyFor = (url) => `retracted ${siteOf(url)}`;

/** @param {string} url */
export const noteRetraction = (url) => chrome.storage.session.set({ [keyFor(url)]: true });

/** @param {string} url */
export const hadRetraction = async (url) =>
  keyFor(url) in (await chrome.storage.session.get(keyFor(url)));
