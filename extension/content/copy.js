// Copies what a reader sees into an inert document, a slice at a time. Only listed attributes are
// copied, so no value, draft or token can slip through in one that nobody thought of.

const SLICE_MS = 6;
const KEPT_ATTRIBUTES = new Set([
  "class",
  "id",
  "role",
  "aria-hidden",
  "lang",
  "rel",
  "itemprop",
  "alt",
  "accesskey",
  "typeof",
  "property",
  "vocab",
]);
const URL_ATTRIBUTES = new Set(["href", "src", "action", "data"]);
const OWN_ATTRIBUTES = new Map([
  ["input", ["type", "name", "autocomplete"]],
  ["meta", ["name", "content"]],
  ["link", ["type"]],
]);
/** These give a page's place in a book, or lead to what it says of itself in RDF. */
const TELLING_RELATION =
  /(?:^|\s)(?:canonical|next|prev|previous|up|meta|describedby|foaf|doap|sioc)(?:\s|$)/i;
const RDF_TYPE = /rdf\+xml|turtle|ld\+json/i;
const HARMLESS_META =
  /^(?:description|author|keywords|generator|date|(?:og|article|dc|dcterms)[:.].+|citation_.+)$/i;
const UNREAD_ELEMENTS = new Set(
  "script style noscript template svg canvas noembed noframes textarea select datalist output".split(
    " ",
  ),
);
const EDITORS = `[contenteditable]:not([contenteditable="false" i]), [role="textbox"],
  [role="searchbox"], .CodeMirror, .cm-editor, .monaco-editor, .ace_editor, [style*="user-modify" i]`;
/** The text in these would be written out unescaped. */
const RAW_TEXT_ELEMENTS = new Set(["xmp", "plaintext"]);

/** Lets the page run. A timer would be slowed to once a second in a background tab. */
function yieldToPage() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @param {Element} element */
function isWorthCopying(element) {
  const name = element.localName;
  if (name === "input") return element.getAttribute("type")?.toLowerCase() !== "hidden";
  if (name === "link") {
    const [rel, type] = ["rel", "type"].map((key) => element.getAttribute(key) ?? "");
    return TELLING_RELATION.test(rel) || RDF_TYPE.test(type);
  }
  if (name === "meta") {
    return HARMLESS_META.test(
      element.getAttribute("name") ?? element.getAttribute("property") ?? "",
    );
  }
  return !UNREAD_ELEMENTS.has(name) && !element.matches(EDITORS);
}

/**
 * A `srcdoc` frame is part of the page's own markup. Other frames are read by their own scripts.
 * @param {Element} element
 */
function inlineBody(element) {
  const inner = element instanceof HTMLIFrameElement && element.srcdoc && element.contentDocument;
  return inner && inner.URL === "about:srcdoc" && !inner.body?.isContentEditable
    ? inner.body
    : null;
}

/**
 * Unlike `instanceof`, this holds for a frame's nodes too.
 * @param {Node} node
 * @returns {node is Text}
 */
const isText = (node) => node.nodeType === Node.TEXT_NODE;

/**
 * @param {Node} node
 * @returns {node is Element}
 */
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

/**
 * The children that are drawn: a shadow root's in place of its host's, and a slot's content.
 * @param {Element} element
 * @returns {Generator<Node>}
 */
function* drawnChildren(element) {
  if (element.localName === "iframe") return yield* inlineBody(element)?.childNodes ?? [];
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (slotted.length) return yield* slotted;
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling)
    yield node;
}

/** @param {Element} element */
function isUndrawn(element) {
  // The first test is cheap, but also fails for `display: contents` and closed `details`.
  return !element.checkVisibility() && getComputedStyle(element).display === "none";
}

/** What stands in the page's text areas, which previews and sizing tricks repeat as plain text. */
function draftLines() {
  const areas = [...document.querySelectorAll("textarea")];
  const drafts = areas.filter((area) => !area.readOnly && area.checkVisibility());
  const lines = drafts.flatMap(({ value }) => [value, ...value.split("\n")]);
  return new Set(lines.map((line) => line.trim()).filter(Boolean));
}

/** @type {WeakSet<Element>} "Show password" turns such a field into a plain one. */
const passwordFields = new WeakSet();

class PageCopy {
  inert = document.implementation.createHTMLDocument();
  /** @type {string[]} The visible runs of text, in order. */
  texts = [];
  /** @type {ShadowRoot[]} */
  shadowRoots = [];
  cutShort = false;
  #markupLeft;
  #textLeft;
  #maxDepth;
  #leftOut;
  #drafts = draftLines();

  /**
   * @param {Limits} limits
   * @param {string[]} leftOut Runs of text that are noted, but not copied.
   */
  constructor(limits, leftOut = []) {
    this.#leftOut = new Set(leftOut);
    this.#markupLeft = limits.MAX_HTML_CHARS;
    this.#textLeft = limits.MAX_TEXT_CHARS;
    this.#maxDepth = limits.MAX_DEPTH;
  }

  async fill() {
    const { head, body, documentElement } = this.inert;
    this.#copyAttributes(document.documentElement, documentElement);
    if (document.head) await this.#copyTree(document.head, head, true);
    if (document.body && !document.body.isContentEditable) {
      this.#copyAttributes(document.body, body);
      await this.#copyTree(document.body, body, false);
    }
    return this;
  }

  /**
   * @param {Element} root
   * @param {Element} target
   * @param {boolean} hidden
   */
  async #copyTree(root, target, hidden) {
    const stack = [{ children: drawnChildren(root), target, hidden }];
    let sliceEnd = performance.now() + SLICE_MS;
    for (let level; (level = stack.at(-1));) {
      const { value: node, done } = level.children.next();
      if (done) stack.pop();
      else if (isText(node)) this.#copyText(node.data, level.target, level.hidden);
      else if (isElement(node) && isWorthCopying(node)) {
        const hides = !level.hidden && isUndrawn(node);
        // Past the limit, text joins the deepest element. The stack does not count `html`.
        const tooDeep = stack.length + 2 >= this.#maxDepth;
        this.cutShort ||= tooDeep;
        if (tooDeep && hides) continue;
        if (node.shadowRoot) this.shadowRoots.push(node.shadowRoot);
        const copy = tooDeep ? level.target : this.#copyElement(node, level.target, hides);
        stack.push({ children: drawnChildren(node), target: copy, hidden: level.hidden || hides });
      }
      if (this.#markupLeft <= 0 || this.#textLeft <= 0) {
        this.cutShort = true;
        return;
      }
      if (performance.now() > sliceEnd) {
        await yieldToPage();
        sliceEnd = performance.now() + SLICE_MS;
      }
    }
  }

  /**
   * @param {string} whole
   * @param {Element} target
   * @param {boolean} hidden
   */
  #copyText(whole, target, hidden) {
    const text = whole.slice(0, hidden ? this.#markupLeft : this.#textLeft);
    if (this.#drafts.size && this.#drafts.has(text.trim())) return;
    if (!this.#leftOut.size || !this.#leftOut.has(text.trim())) target.append(text);
    this.#markupLeft -= text.length;
    const words = hidden ? "" : text.trim();
    if (!words) return;
    this.texts.push(words);
    this.#textLeft -= text.length;
  }

  /**
   * @param {Element} element
   * @param {Element} target
   * @param {boolean} hides
   */
  #copyElement(element, target, hides) {
    const own = inlineBody(element) ? "div" : element.localName;
    const name = RAW_TEXT_ELEMENTS.has(own) ? "pre" : /^[a-z][a-z\d-]*$/.test(own) ? own : "span";
    const copy = target.appendChild(this.inert.createElement(name));
    this.#markupLeft -= 2 * name.length + "<></>".length;
    this.#copyAttributes(element, copy);
    if (hides) copy.setAttribute("hidden", "");
    if (own === "input" && element.matches('[type="password" i]')) passwordFields.add(element);
    if (own === "input" && passwordFields.has(element)) copy.setAttribute("type", "password");
    return copy;
  }

  /**
   * @param {Element} element
   * @param {Element} copy
   */
  #copyAttributes(element, copy) {
    const kind = element.localName;
    const own = OWN_ATTRIBUTES.get(kind);
    for (const name of element.getAttributeNames()) {
      const isUrl = URL_ATTRIBUTES.has(name) && (name !== "data" || kind === "object");
      if (!isUrl && !KEPT_ATTRIBUTES.has(name) && !own?.includes(name)) continue;
      const value = element.getAttribute(name) ?? "";
      if (isUrl && /^\s*(?:data|blob|javascript):/i.test(value)) continue;
      copy.setAttribute(name, value);
      this.#markupLeft -= name.length + value.length + ' =""'.length;
    }
  }
}
