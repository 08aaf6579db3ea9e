// The Result Manager: shows the view that its address names.

import {
  forgetLastHour,
  handleActions,
  offerToForget,
  offerToPurge,
  setPaused,
  setRule,
} from "../shared/actions.js";
import { askHost } from "../shared/background-link.js";
import { onChange } from "../shared/changes.js";
import { remark } from "../shared/dialogs.js";
import { find, targetOf } from "../shared/dom.js";
import { SourError } from "../shared/errors.js";
import { handleListKeys } from "../shared/list-keys.js";
import { oneAtATime } from "../shared/one-at-a-time.js";
import { Pane } from "../shared/pane.js";
import { openSidebar } from "../shared/platform.js";
import { showWarnings } from "../shared/warning.js";
import { currentParams, followAddress } from "./address.js";
import "./importing.js";
import { handleSelection, paintSelection, selectionActions } from "./selection.js";

const main = find("main", HTMLElement);
const pane = new Pane(main);
const failure = find("#failure", HTMLElement);
const searchBox = find("input[type=search]", HTMLInputElement);
const { id: windowId = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();

const show = oneAtATime(async () => {
  const { search } = location;
  main.ariaBusy = "true";
  const view = await askHost({ type: "manager_view", params: currentParams() }).catch(
    SourError.from,
  );
  const failed = view instanceof SourError;
  failure.hidden = !failed;
  if (failed) {
    const away = "Your library will appear here once the host answers.";
    failure.textContent = view.code === "unavailable" ? away : view.message;
  } else document.title = view.title;
  pane.show(failed ? "" : view.html);
  paintSelection(pane);
  main.ariaBusy = String(search !== location.search);
});

/** @param {HTMLFormElement} form */
async function addRule(form) {
  const fields = new FormData(form);
  const action = /** @type {SiteAction} */ (fields.get("action"));
  const typed = String(fields.get("site")).trim();
  // Sent directly, so that the host's objection to a name can be shown.
  await askHost({ type: "set_rule", site: typed, action });
  if (action === "block")
    await offerToPurge(new URL(typed.includes("://") ? typed : `http://${typed}`).hostname);
}

handleActions({
  ...selectionActions(pane, () => searchBox.value.trim()),
  forgetLastHour,
  forgetMatches: ({ query }) =>
    offerToForget({ query }, `Forget every page that matches “${query}”?`),
  forgetPage: ({ url = "" }) => offerToForget({ urls: [url] }, "Forget this page?"),
  removeRule: ({ site = "" }) => setRule(site, null),
  pause: () => setPaused(true),
  resume: () => setPaused(false),
  openSidebar: () => openSidebar(windowId),
});
main.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement)
    addRule(event.target).catch((error) => remark(error.message));
});
// Browsers do not follow a link from an extension's page to a file.
main.addEventListener("click", (event) => {
  const url = targetOf(event, 'a[href^="file:"]')?.getAttribute("href");
  if (!url) return;
  event.preventDefault();
  chrome.tabs.create({ url }).catch((error) => remark(error.message));
});
handleSelection(pane);
handleListKeys(searchBox);
showWarnings();
followAddress(searchBox, show);
// In a profile the keys must scroll.
if (!currentParams().page) searchBox.focus();
onChange(["library", "rules"], () => document.hidden || show());
document.addEventListener("visibilitychange", () => document.hidden || show());
