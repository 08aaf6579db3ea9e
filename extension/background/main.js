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
import { keepIcon } from "./icons.js";
import { injectIntoOpenTabs, welcomeOnce } from "./install.js";
import { openChoice, suggestPages } from "./omnibox.js";
import { loadOutbox } from "./outbox.js";
import { keepIfPdf, keepLatePdf, keepPdfsInFront } from "./pdfs.js";
import { onPush, onSettled, onWelcome } from "./pushes.js";
import { noteOutcome, noteRequest } from "./replay/dead-links.js";
import { wakePlaceholder } from "./replay/placeholders.js";
import { noteStepClosed, noteStepLoaded } from "./replay/steps.js";
import { noteResponse } from "./responses.js";
import { isRobotTab } from "./robot.js";
import { route } from "./router.js";
import { loadRules } from "./rules.js";
import { followMenu, makeMenu, runCommand } from "./shortcuts.js";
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
  (details) => {
    noteResponse(details);
    if (IS_FIREFOX) void loaded.then(() => keepLatePdf(details));
    return undefined;
  },
  { urls: ["http://*/*", "https://*/*"], types: ["main_frame", "sub_frame"] },
  ["responseHeaders"],
);

/** @type {chrome.webRequest.RequestFilter} */
const PAGES = { urls: ["http://*/*", "https://*/*"], types: ["main_frame"] };
chrome.webRequest.onBeforeRequest.addListener((details) => void noteRequest(details), PAGES);
chrome.webRequest.onCompleted.addListener(noteOutcome, PAGES);
chrome.webRequest.onErrorOccurred.addListener(noteOutcome, PAGES);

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
  whenLoaded(async (tabId, { url, status, favIconUrl }, tab) => {
    if (IS_FIREFOX && favIconUrl) void keepIcon(tabId);
    if (!url && !status) return;
    if (tab.active) await Promise.all([paintTab(tabId), checkAttention()]);
    if (IS_FIREFOX && !isRobotTab(tabId)) await keepIfPdf(tab);
  }),
);
chrome.tabs.onActivated.addListener(
  whenLoaded(({ tabId }) => Promise.all([paintTab(tabId), checkAttention()])),
);
chrome.tabs.onActivated.addListener(wakePlaceholder);
chrome.tabs.onUpdated.addListener(noteStepLoaded);
chrome.tabs.onRemoved.addListener(noteStepClosed);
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

chrome.commands.onCommand.addListener(whenLoaded(runCommand));
chrome.contextMenus.onClicked.addListener(whenLoaded(followMenu));
void makeMenu();

openSidebarFromToolbar();

onChange(["tab"], paintTab);
onChange(["health", "rules"], paintToolbar);
onChange(["rules"], applyRulesToOpenPages);
onChange(["rules"], checkAttention);
if (IS_FIREFOX) onChange(["tab"], keepIcon);
if (IS_FIREFOX) onChange(["rules"], keepPdfsInFront);

void loaded.then(() => Promise.all([reconnect(), injectIntoOpenTabs()]));
