// Wires the browser's events to the background's parts.
// An event wakes a sleeping background only if its listener is added at once, so set-up is
// awaited inside each listener.

import { loadShipped } from "../privacy/shipped.js";
import { onChange } from "../shared/changes.js";
import { IS_FIREFOX, openSidebarFromToolbar } from "../shared/platform.js";
import { noteNavigation, noteOpener } from "./arrivals.js";
import { checkAttention, IDLE_AFTER_SECONDS, loadAttention, settleAttention } from "./attention.js";
import { delivery } from "./delivery.js";
import { ask, host, reconnect } from "./host.js";
import { injectIntoOpenTabs, welcomeOnce } from "./install.js";
import { openChoice, suggestPages } from "./omnibox.js";
import { loadOutbox } from "./outbox.js";
import { keepIfPdf, keepPdfsInFront } from "./pdfs.js";
import { onPush, onSettled, onWelcome } from "./pushes.js";
import { wakePlaceholder } from "./replay.js";
import { noteResponse } from "./responses.js";
import { route } from "./router.js";
import { loadRules } from "./rules.js";
import { loadTabPages, notify } from "./tab-pages.js";
import { paintTab, paintToolbar } from "./toolbar.js";
import { applyRulesToOpenPages, endVisit } from "./visits.js";

Object.assign(host, { onPush, onWelcome });
Object.assign(delivery, { onSettled });
const loaded = Promise.all([
  loadShipped(),
  loadOutbox(),
  loadRules(),
  loadTabPages(),
  loadAttention(),
]);

/**
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} listener
 * @returns {(...args: A) => undefined}
 */
const whenLoaded =
  (listener) =>
  (...args) =>
    void loaded.then(() => listener(...args));

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  void loaded.then(() => route(message, sender)).then(respond);
  return true;
});
chrome.runtime.onInstalled.addListener(welcomeOnce);
chrome.runtime.onStartup.addListener(whenLoaded(reconnect));

chrome.webRequest.onHeadersReceived.addListener(
  (details) => void noteResponse(details),
  { urls: ["http://*/*", "https://*/*"], types: ["main_frame", "sub_frame"] },
  ["responseHeaders"],
);

const { webNavigation } = chrome;
webNavigation.onCreatedNavigationTarget.addListener(whenLoaded(noteOpener));
webNavigation.onCommitted.addListener((details) => noteNavigation(details, false));
for (const event of [
  webNavigation.onHistoryStateUpdated,
  webNavigation.onReferenceFragmentUpdated,
]) {
  event.addListener((details) => {
    noteNavigation(details, true);
    void notify(details.tabId, { type: "navigated" }, { frameId: details.frameId });
  });
}

chrome.tabs.onUpdated.addListener(
  whenLoaded(async (tabId, { url, status }, tab) => {
    if (!url && !status) return;
    if (tab.active) await Promise.all([paintTab(tabId), checkAttention()]);
    if (IS_FIREFOX) await keepIfPdf(tab);
  }),
);
chrome.tabs.onActivated.addListener(
  whenLoaded(({ tabId }) => Promise.all([paintTab(tabId), checkAttention()])),
);
chrome.tabs.onActivated.addListener(wakePlaceholder);
chrome.tabs.onRemoved.addListener(whenLoaded(endVisit));
chrome.windows.onFocusChanged.addListener(
  whenLoaded(async (windowId) => {
    await checkAttention();
    if (host.connected && windowId !== chrome.windows.WINDOW_ID_NONE) await ask({ type: "focus" });
  }),
);
chrome.idle.setDetectionInterval(IDLE_AFTER_SECONDS);
chrome.idle.onStateChanged.addListener(whenLoaded(checkAttention));

// Timers die with the background, which the browser stops once the native port has closed.
void chrome.alarms.create("minute", { periodInMinutes: 1 });
chrome.alarms.onAlarm.addListener(
  whenLoaded(() => {
    settleAttention();
    return Promise.all([checkAttention(), reconnect()]);
  }),
);

chrome.omnibox.onInputChanged.addListener(whenLoaded(suggestPages));
chrome.omnibox.onInputEntered.addListener(openChoice);

openSidebarFromToolbar();

onChange(["tab"], paintTab);
onChange(["health", "rules"], paintToolbar);
onChange(["rules"], applyRulesToOpenPages);
onChange(["rules"], checkAttention);
if (IS_FIREFOX) onChange(["rules"], keepPdfsInFront);

void loaded.then(() => Promise.all([reconnect(), injectIntoOpenTabs()]));
