// Keeps the manager's whole state in its address, so that Back, reload and bookmarks work.

import { isPlainClick, targetOf } from "../shared/dom.js";

export const currentParams = () => Object.fromEntries(new URLSearchParams(location.search));

/**
 * @param {HTMLInputElement} searchBox
 * @param {() => unknown} show Draws what the address names.
 */
export function followAddress(searchBox, show) {
  function arrive() {
    searchBox.value = currentParams().q ?? "";
    show();
  }

  /** @param {boolean} typing */
  function search(typing) {
    const q = searchBox.value;
    const params = new URLSearchParams(q.trim() ? { q, ...(typing && { typing: "1" }) } : {});
    // One search is one step of history, however many keys it took.
    if (history.state?.editing) history.replaceState({ editing: typing }, "", `?${params}`);
    else if (`?${params}` !== location.search)
      history.pushState({ editing: typing }, "", `?${params}`);
    scrollTo(0, 0);
    show();
  }

  searchBox.addEventListener("input", () => search(true));
  searchBox.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    search(false);
  });
  document.addEventListener("click", (event) => {
    const link = targetOf(event, 'a[href^="?"]');
    if (!link || !isPlainClick(event)) return;
    event.preventDefault();
    if ("inPlace" in link.dataset) history.replaceState(null, "", link.getAttribute("href"));
    else {
      history.pushState(null, "", link.getAttribute("href"));
      scrollTo(0, 0);
    }
    arrive();
  });
  addEventListener("popstate", arrive);
  arrive();
}
