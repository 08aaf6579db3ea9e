// Opens a list of pages as one tab group, in order, with only the first loading.

import { SourError } from "../shared/errors.js";
import { IS_FIREFOX } from "../shared/platform.js";
import { isWebUrl } from "../shared/urls.js";
import { counted } from "../shared/words.js";

const PLACEHOLDER = chrome.runtime.getURL("replay/index.html");

/**
 * Chromium cannot create an unloaded tab, so a placeholder stands in until the tab is shown.
 * @param {OpenTabs["tabs"][number]} tab
 */
function unloaded({ url, title }) {
  if (IS_FIREFOX) return { url, title: title || url, discarded: true, active: false };
  const params = new URLSearchParams({ url, title });
  return { url: `${PLACEHOLDER}?${params}`, active: false };
}

/**
 * One listener here is far cheaper than one in each of hundreds of placeholders.
 * @param {{tabId: number}} activated
 */
export async function wakePlaceholder({ tabId }) {
  const tab = await chrome.tabs.get(tabId).catch(() => undefined);
  // A placeholder that is still loading, or was unloaded, will see for itself that it is shown.
  if (tab?.url?.startsWith(PLACEHOLDER) && !tab.pendingUrl) await chrome.tabs.reload(tabId);
}

async function targetWindow() {
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  const last = windows.length ? await chrome.windows.getLastFocused() : undefined;
  const found = windows.find(({ id }) => id === last?.id) ?? windows[0];
  return (found ?? (await chrome.windows.create({})))?.id;
}

/** @param {OpenTabs} request */
export async function openTabs({ title, tabs }) {
  const windowId = await targetWindow();
  /** @type {number[]} */
  const opened = [];
  let refusal = "only web and file URLs are opened";
  for (const tab of tabs.filter(({ url }) => isWebUrl(url))) {
    try {
      const properties = opened.length ? unloaded(tab) : { url: tab.url };
      const { id } = await chrome.tabs.create({ ...properties, windowId });
      if (id !== undefined) opened.push(id);
    } catch (error) {
      refusal = SourError.from(error).message;
    }
  }
  const [first, ...rest] = opened;
  // Some browsers built on Chromium have no tab groups.
  if (opened.length && chrome.tabGroups) {
    const group = await chrome.tabs.group({
      tabIds: [first, ...rest],
      createProperties: { windowId },
    });
    await chrome.tabGroups.update(group, { title: title || "SOUR", color: "green" });
  }
  if (opened.length < tabs.length) {
    throw new SourError(
      "bad_input",
      `Opened ${opened.length} of ${counted(tabs.length, "page")}: ${refusal}`,
    );
  }
}
