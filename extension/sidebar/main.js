// The sidebar: follows its window's active tab, and shows the pages that relate to it.

import { handleActions, saveWindow } from "../shared/actions.js";
import { handleAsking } from "../shared/asking.js";
import { askHost, callBackground } from "../shared/background-link.js";
import { onChange } from "../shared/changes.js";
import { clickDone } from "../shared/clicks.js";
import { remarkingFailure } from "../shared/dialogs.js";
import { find, targetOf } from "../shared/dom.js";
import { SourError } from "../shared/errors.js";
import { handleKeys } from "../shared/keys.js";
import { oneAtATime } from "../shared/one-at-a-time.js";
import { Pane } from "../shared/pane.js";
import { showReplays } from "../shared/replays.js";
import { managerUrl } from "../shared/urls.js";
import { showWarnings } from "../shared/warning.js";
import { controlActions, openManager, paintControls } from "./controls.js";

const main = find("main", HTMLElement);
const pane = new Pane(main);
const failure = find("#failure", HTMLElement);
const searchBox = find("input[type=search]", HTMLInputElement);
const { id: windowId = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();

/** @type {TabState} */
let state = {
  kind: "waiting",
  text: "",
  url: null,
  since: null,
  selection: "",
  site: "",
  rule: null,
  allowable: false,
};
/** @type {number | undefined} */
let tabId;
/** How many views have been drawn that were not empty. */
let drawn = 0;

/** @param {ResultOf["sidebar_view"] | SourError} view */
function draw(view) {
  const failed = view instanceof SourError;
  // The warning bar already speaks of a host that cannot be reached.
  failure.textContent = failed && view.code !== "unavailable" ? view.message : "";
  if (!failed && view.html) drawn += 1;
  pane.show(failed ? "" : view.html, searchBox.value || (state.url ?? ""));
}

const show = oneAtATime(async () => {
  const { url, selection, since } = state;
  const query = searchBox.value;
  main.ariaBusy = "true";
  const asking = query.trim()
    ? askHost({ type: "sidebar_search", query })
    : url && askHost({ type: "sidebar_view", url, selection, since });
  const view = asking ? await asking.catch(SourError.from) : { html: "", title: "" };
  await clickDone();
  main.ariaBusy = "false";
  if (url === state.url || query) draw(view);
});

/** The host answers when it has stored the page, and then tells of the change as of any other. */
async function showOnceSaved() {
  const { url, since } = state;
  const before = drawn;
  if (!url || searchBox.value) return;
  const request = askHost({ type: "sidebar_view", url, since, in_turn: true });
  const view = await request.catch(SourError.from);
  await clickDone();
  if (drawn === before && url === state.url && !state.selection && !searchBox.value) draw(view);
}

const followTab = oneAtATime(async () => {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  tabId = tab?.id;
  const next = tabId === undefined ? null : await callBackground("tabState", tabId);
  if (!next) return;
  const previous = state;
  state = next;
  paintControls(state);
  if (state.url !== previous.url && !searchBox.value) pane.show("");
  const moved = /** @type {const} */ (["url", "since", "selection"]).some(
    (key) => state[key] !== previous[key],
  );
  if (!moved && (state.kind === previous.kind || previous.kind === "waiting")) return;
  void (state.kind === "waiting" && state.url && !state.selection ? showOnceSaved() : show());
});

handleActions({ ...controlActions(() => state), saveWindow: () => saveWindow(windowId) });
handleAsking({ pane, show });
handleKeys(searchBox);
showReplays();
showWarnings();

find("#menu", HTMLElement).addEventListener("click", function (event) {
  if (targetOf(event, "button")) this.hidePopover();
});
main.addEventListener("click", (event) => {
  const href = targetOf(event, "a[href]")?.getAttribute("href");
  if (!href) return;
  event.preventDefault();
  const url = new URL(href, managerUrl({})).href;
  const active = !event.ctrlKey && !event.metaKey;
  void remarkingFailure(() => chrome.tabs.create({ url, windowId, active }));
});
searchBox.addEventListener("input", show);
find("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void openManager({ q: searchBox.value });
  searchBox.value = "";
  void show();
});

chrome.tabs.onActivated.addListener((active) => active.windowId === windowId && followTab());
chrome.tabs.onUpdated.addListener((updated, { url }) => updated === tabId && url && followTab());
onChange(["tab"], (changed) => changed === tabId && followTab());
onChange(["rules", "health"], followTab);
onChange(["library"], show);
void followTab();
