// The sidebar: follows its window's active tab, and shows the pages that relate to it.

import { handleActions } from "../shared/actions.js";
import { askHost, callBackground } from "../shared/background-link.js";
import { onChange } from "../shared/changes.js";
import { remark } from "../shared/dialogs.js";
import { find, targetOf } from "../shared/dom.js";
import { SourError } from "../shared/errors.js";
import { handleListKeys } from "../shared/list-keys.js";
import { oneAtATime } from "../shared/one-at-a-time.js";
import { Pane } from "../shared/pane.js";
import { showWarnings } from "../shared/warning.js";
import { controlActions, openManager, paintControls } from "./controls.js";

const main = find("main", HTMLElement);
const pane = new Pane(main);
const searchBox = find("input[type=search]", HTMLInputElement);
const { id: windowId } = await chrome.windows.getCurrent();

/** @type {TabState} */
let state = {
  kind: "waiting",
  text: "",
  url: null,
  selection: "",
  site: "",
  rule: null,
  allowable: false,
};
/** @type {number | undefined} */
let tabId;

const showRelated = oneAtATime(async () => {
  const { url, selection } = state;
  const view = url
    ? await askHost({ type: "sidebar_view", url, selection }).catch(SourError.from)
    : null;
  if (url !== state.url) return;
  // The warning bar already speaks of a host that cannot be reached.
  if (view instanceof SourError && view.code !== "unavailable") remark(view.message);
  pane.show(view && !(view instanceof SourError) ? view.html : "");
});

const followTab = oneAtATime(async () => {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  tabId = tab?.id;
  const next = tabId === undefined ? null : await callBackground("tabState", tabId);
  if (!next) return;
  const previous = state;
  state = next;
  paintControls(state);
  if (state.url !== previous.url) pane.show("");
  const changed = /** @type {const} */ (["url", "selection", "kind"]).some(
    (key) => state[key] !== previous[key],
  );
  // Until the capture is acknowledged, asking would only hold it up.
  if (changed && (state.kind !== "waiting" || state.selection)) void showRelated();
});

/**
 * @param {string} url
 * @param {string} other
 * @param {boolean} undo
 */
async function markNotRelated(url, other, undo) {
  await askHost({ type: "not_related", url, other, undo });
  if (!undo)
    remark("It will not be shown for this page again.", () => markNotRelated(url, other, true));
  await showRelated();
}

handleActions({
  ...controlActions(() => state),
  notRelated: ({ url }) => state.url && url && markNotRelated(state.url, url, false),
  openAll: ({ title }) => {
    const urls = [...main.querySelectorAll("a.title")].map(
      (link) => link.getAttribute("href") ?? "",
    );
    return askHost({ type: "replay", urls, title });
  },
});
handleListKeys(searchBox);
showWarnings();

find("#menu", HTMLElement).addEventListener("click", function (event) {
  if (targetOf(event, "button")) this.hidePopover();
});
main.addEventListener("click", (event) => {
  const url = targetOf(event, "a[href]")?.getAttribute("href");
  if (!url) return;
  event.preventDefault();
  const active = !event.ctrlKey && !event.metaKey;
  chrome.tabs.create({ url, windowId, active }).catch((error) => remark(error.message));
});
find("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void openManager({ q: searchBox.value });
  searchBox.value = "";
});

chrome.tabs.onActivated.addListener((active) => active.windowId === windowId && followTab());
chrome.tabs.onUpdated.addListener((updated, { url }) => updated === tabId && url && followTab());
onChange(["tab"], (changed) => changed === tabId && followTab());
onChange(["rules", "health"], followTab);
onChange(["library"], showRelated);
void followTab();
