// The Result Manager: shows the view that its address names.

import {
  forgetLastHour,
  handleActions,
  offerToForget,
  saveWindow,
  setPaused,
  setRule,
} from "../shared/actions.js";
import { handleAsking } from "../shared/asking.js";
import { askHost } from "../shared/background-link.js";
import { onChange } from "../shared/changes.js";
import { clickDone } from "../shared/clicks.js";
import { remarkingFailure } from "../shared/dialogs.js";
import { find, targetOf } from "../shared/dom.js";
import { SourError } from "../shared/errors.js";
import { handleKeys } from "../shared/keys.js";
import { oneAtATime } from "../shared/one-at-a-time.js";
import { Pane } from "../shared/pane.js";
import { openSidebar } from "../shared/platform.js";
import { showReplays } from "../shared/replays.js";
import { sleep } from "../shared/sleep.js";
import { showWarnings } from "../shared/warning.js";
import { currentAddress, currentParams, followAddress, writeAddress } from "./address.js";
import { handleBuilder } from "./builder.js";
import "./importing.js";
import { handleMap, paintMap } from "./map.js";
import { handleDragging } from "./reordering.js";
import { handleSelection, paintSelection, selectionActions } from "./selection.js";
import { handleSettings } from "./settings.js";

/** An import changes the library many times a second. */
const REST_MS = 300;
/** While keys come faster than this, only the results are drawn, and not their counts. */
const TYPING_MS = 350;

const main = find("main", HTMLElement);
const pane = new Pane(main);
const menu = new Pane(find("#views", HTMLElement));
const failure = find("#failure", HTMLElement);
const searchBox = find("#query", HTMLInputElement);
const narrow = matchMedia("(width < 760px)");
const { id: windowId = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
/** @type {number | undefined} */
let wantedScroll;
/** @type {number | undefined} Set from a key until typing pauses. */
let typingTimer;
let { title } = document;

async function askForView() {
  const asked = { params: currentParams(), narrow: narrow.matches, hurried: Boolean(typingTimer) };
  const view = await askHost({ type: "manager_view", ...asked }).catch(SourError.from);
  await clickDone();
  return view;
}

/** It does not go through `draw`, where the next key would have to wait for it. */
async function complete() {
  if (typingTimer || !pane.isIncomplete()) return;
  const search = currentAddress();
  const view = await askForView();
  if (search !== currentAddress() || !pane.isIncomplete()) return;
  if (view instanceof SourError) void draw();
  else pane.complete(view.html);
}

function noteKey() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => {
    typingTimer = undefined;
    writeAddress();
    document.title = title;
    void complete();
  }, TYPING_MS);
}

const draw = oneAtATime(async () => {
  const search = currentAddress();
  const view = await askForView();
  const failed = view instanceof SourError;
  failure.hidden = !failed;
  if (failed) {
    const away = "Your library will appear here once the host answers.";
    find("#failure p", HTMLElement).textContent = view.code === "unavailable" ? away : view.message;
  } else {
    title = view.title;
    if (!typingTimer) document.title = title;
    menu.show(view.menu ?? "");
  }
  pane.show(failed ? "" : view.html, search);
  paintSelection(pane);
  paintMap();
  if (search !== currentAddress()) return;
  main.ariaBusy = "false";
  if (wantedScroll !== undefined) scrollTo(0, wantedScroll);
  wantedScroll = undefined;
  void complete();
});

/** @param {number} [scrollTop] */
function show(scrollTop) {
  wantedScroll = scrollTop ?? wantedScroll;
  main.ariaBusy = "true";
  return draw();
}

const refresh = oneAtATime(async () => {
  if (document.hidden || pane.isBeingTypedIn()) return;
  await draw();
  await sleep(REST_MS);
});

searchBox.addEventListener("input", noteKey);
const go = followAddress(searchBox, show);
handleActions({
  ...selectionActions(pane, go),
  forgetLastHour,
  forgetMatches: ({ query }) =>
    offerToForget({ query }, `Forget every page that matches “${query}”?`),
  forgetPage: ({ page = "" }) => offerToForget({ urls: [page] }, "Forget this page?"),
  forgetSite: ({ site }) => offerToForget({ site }, `Forget ${site}?`),
  removeRule: ({ site = "" }) => setRule(site, null),
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  openSidebar: () => openSidebar(windowId),
  saveWindow: () => saveWindow(windowId),
  showKeys: () => find("#keys", HTMLElement).togglePopover(),
  retry: () => show(),
});
main.addEventListener("click", (event) => {
  if (event.target instanceof HTMLButtonElement && !event.target.popoverTargetElement)
    targetOf(event, "[popover]")?.hidePopover();
  // Browsers do not follow a link from an extension's page to a file.
  const url = targetOf(event, 'a[href^="file:"]')?.getAttribute("href");
  if (!url) return;
  event.preventDefault();
  void remarkingFailure(() => chrome.tabs.create({ url }));
});
handleAsking({ pane, show: () => show(), go });
handleBuilder(searchBox);
handleDragging();
handleMap(go);
handleSelection(pane);
handleSettings();
handleKeys(searchBox);
showReplays();
showWarnings();
// Elsewhere the keys belong to the view.
if (!currentParams().page && !currentParams().view) searchBox.focus();
narrow.addEventListener("change", () => show());
onChange(["library", "rules"], refresh);
document.addEventListener("visibilitychange", refresh);
