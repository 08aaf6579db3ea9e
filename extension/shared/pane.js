// The part of a page that shows HTML rendered by the host.

/** @param {Element | null} element */
const identity = (element) => element?.cloneNode(false);

export class Pane {
  #element;
  #html = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * Leaves the pane alone if it shows this already, and otherwise keeps the reader's place in it.
   * @param {string} html
   */
  show(html) {
    if (html === this.#html) return;
    this.#html = html;
    const focused =
      this.#element.contains(document.activeElement) && identity(document.activeElement);
    const ticked = new Set(this.ticked());
    const unfolded = this.#all("details[open]").map(({ id }) => id);
    this.#element.replaceChildren(
      ...new DOMParser().parseFromString(html, "text/html").body.childNodes,
    );
    for (const box of this.boxes()) box.checked = ticked.has(box.value);
    for (const fold of this.#all("details"))
      if (unfolded.includes(fold.id)) fold.setAttribute("open", "");
    if (!focused) return;
    const controls = this.#all("a, button, input, summary");
    controls
      .find((control) => identity(control)?.isEqualNode(focused))
      ?.focus({ preventScroll: true });
  }

  /** One for each page in a list. Its value is the page's URL. */
  boxes() {
    return /** @type {HTMLInputElement[]} */ (this.#all("input[name=url]"));
  }

  ticked() {
    return this.boxes().flatMap((box) => (box.checked ? box.value : []));
  }

  /** @param {string} selector */
  #all(selector) {
    return /** @type {HTMLElement[]} */ ([...this.#element.querySelectorAll(selector)]);
  }
}
