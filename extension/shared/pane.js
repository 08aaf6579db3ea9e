// The part of a page that shows HTML rendered by the host.

import { paintIcons } from "./icons.js";

const CONTROLS = "a, button, input, select, textarea, summary, [tabindex]";
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=range])";
const LATER = "[data-later]";

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * What tells a control from the others when the pane is drawn again.
 * @param {Element} control
 */
const identity = (control) =>
  [
    control.tagName,
    control.closest("form")?.id,
    control.closest("[data-url]")?.getAttribute("data-url"),
    ["id", "name", "aria-label", "href"].map((name) => control.getAttribute(name)).find(Boolean) ??
      control.textContent,
  ].join("\n");

export class Pane {
  #element;
  #html = "";
  #place = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * Leaves the pane alone if it shows this already, and otherwise keeps the reader's place in it.
   * @param {string} html
   * @param {string} [place] What was typed and unfolded is kept only while this stays the same.
   */
  show(html, place = "") {
    const stays = place === this.#place;
    if (html === this.#html && stays) return;
    [this.#html, this.#place] = [html, place];
    const active = this.#element.contains(document.activeElement) ? document.activeElement : null;
    const focused = active && identity(active);
    const row = this.#all(".pages > li").findIndex((item) => item.contains(active));
    const ticked = new Set(this.ticked());
    const folds = new Map(this.#all("details").map((fold) => [fold.id, fold.hasAttribute("open")]));
    const drafts = new Map(this.#drafts().map((field) => [identity(field), field.value]));
    const { body } = parsed(html);
    for (const part of body.querySelectorAll(LATER)) {
      // What stood there stays until `complete`, so that nothing flickers, but cannot be used.
      const before = document.getElementById(part.id);
      if (before) part.replaceChildren(...before.childNodes);
      part.toggleAttribute("inert", true);
    }
    this.#element.replaceChildren(...body.childNodes);
    paintIcons(this.#element, { knownOnly: this.isIncomplete() });
    for (const box of this.boxes()) box.checked = ticked.has(box.value);
    if (stays) {
      for (const fold of this.#all("details[id]"))
        fold.toggleAttribute("open", folds.get(fold.id) ?? fold.hasAttribute("open"));
      for (const field of this.#fields()) field.value = drafts.get(identity(field)) ?? field.value;
    }
    if (!focused) return;
    const same = this.#all(CONTROLS).find((control) => identity(control) === focused);
    const heir =
      stays && row >= 0
        ? this.#all(".pages .title")
            .slice(0, row + 1)
            .at(-1)
        : null;
    (same ?? heir ?? this.#element).focus({ preventScroll: true });
  }

  /** The host left some parts of the view for later. */
  isIncomplete() {
    return this.#all(LATER).length > 0;
  }

  /**
   * Fills in those parts, and leaves the rest alone.
   * @param {string} html The whole view.
   */
  complete(html) {
    const whole = parsed(html);
    for (const part of this.#all(LATER)) part.replaceWith(whole.getElementById(part.id) ?? "");
    paintIcons(this.#element);
  }

  /** Drawing it again now would break off a word, or the field's own undo. */
  isBeingTypedIn() {
    const typing = [...this.#drafts(), ...this.#all("textarea")];
    return document.hasFocus() && typing.some((field) => field === document.activeElement);
  }

  /** One for each page in a list. Its value is the page's URL. */
  boxes() {
    return /** @type {HTMLInputElement[]} */ (this.#all("input[name=url][type=checkbox]"));
  }

  ticked() {
    return this.boxes().flatMap((box) => (box.checked ? box.value : []));
  }

  /** The ticked pages, or all that are listed if none is. */
  chosen() {
    const listed = this.#all("li[data-url]").map(({ dataset }) => dataset.url ?? "");
    return this.ticked().length ? this.ticked() : listed;
  }

  #fields() {
    return /** @type {HTMLInputElement[]} */ (this.#all(TEXT_FIELDS));
  }

  #drafts() {
    return this.#fields().filter((field) => field.value !== field.defaultValue);
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.#element.querySelectorAll(selector)]);
  }
}
