// Keeps the manager's whole state in its address, so that Back, reload and bookmarks work.

import { isPlainClick, targetOf } from "../shared/dom.js";

/** @type {string | undefined} Writing the address costs the browser more than a search does. */
let unwritten;

export const currentAddress = () => unwritten ?? location.search;
export const currentParams = () => Object.fromEntries(new URLSearchParams(currentAddress()));

/** Call it when typing pauses. */
export function writeAddress() {
  if (unwritten !== undefined) history.replaceState(history.state, "", unwritten || "?");
  unwritten = undefined;
}

/**
 * @param {HTMLInputElement} searchBox
 * @param {(scrollTop?: number) => unknown} show Draws what the address names.
 */
export function followAddress(searchBox, show) {
  /** @param {number} [scrollTop] */
  function arrive(scrollTop) {
    searchBox.value = currentParams().q ?? "";
    show(scrollTop);
  }

  /**
   * @param {string} address
   * @param {object | null} state
   */
  function push(address, state) {
    history.replaceState({ scrollTop: scrollY }, "");
    history.pushState(state, "", address);
  }

  /**
   * @param {string} address
   * @param {{inPlace?: boolean}} [options] In place, it is no new step of history.
   */
  function go(address, { inPlace } = {}) {
    writeAddress();
    if (inPlace) history.replaceState(null, "", address);
    else push(address, null);
    arrive(inPlace ? undefined : 0);
  }

  /** @param {boolean} typing */
  function search(typing) {
    const q = searchBox.value;
    const params = new URLSearchParams(q.trim() ? { q, ...(typing && { typing: "1" }) } : {});
    // One search is one step of history, however many keys it took.
    unwritten = undefined;
    if (history.state?.editing && typing) unwritten = params.size ? `?${params}` : "";
    else if (history.state?.editing) history.replaceState({ editing: false }, "", `?${params}`);
    else if (`?${params}` !== location.search) push(`?${params}`, { editing: typing });
    show(0);
  }

  /** @param {HTMLFormElement} form Its fields are the address's parameters. */
  function follow(form) {
    const fields = /** @type {string[][]} */ ([...new FormData(form)]);
    go(`?${new URLSearchParams(fields.filter(([, value]) => value))}`);
  }

  searchBox.addEventListener("input", () => search(true));
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = targetOf(event, "form[data-go]");
    if (event.target === searchBox.form) search(false);
    else if (form instanceof HTMLFormElement) follow(form);
  });
  document.addEventListener("change", ({ target }) => {
    // A slider has an address for each of its stops.
    if (!(target instanceof HTMLInputElement) || !target.dataset.addresses) return;
    go(JSON.parse(target.dataset.addresses)[target.value], { inPlace: true });
  });
  document.addEventListener("click", (event) => {
    const link = targetOf(event, 'a[href^="?"]');
    if (!link || !isPlainClick(event) || event.defaultPrevented) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "", { inPlace: "inPlace" in link.dataset });
  });
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => {
    writeAddress();
    history.replaceState({ scrollTop: scrollY }, "");
  });
  addEventListener("popstate", () => {
    unwritten = undefined;
    arrive(history.state?.scrollTop ?? 0);
  });
  arrive(history.state?.scrollTop);
  return go;
}
