// Which URLs SOUR deals with, and the addresses of its own pages.

/**
 * Only these are ever kept, linked to or opened.
 * @param {string} url
 */
export const isWebUrl = (url) => /^(?:https?|file):\/\//i.test(url) && URL.canParse(url);

/** @param {string} url */
export const withoutFragment = (url) => url.split("#")[0];

/**
 * A fragment names another page only when it is a route, such as `#/a` or `#!a`.
 * @param {string} url
 */
export const withoutAnchor = (url) => url.replace(/^([^#]*)#(?![/!]).*/, "$1");

/** @param {Record<string, string>} params */
export const managerUrl = (params) =>
  chrome.runtime.getURL(`manager/index.html?${new URLSearchParams(params)}`);
