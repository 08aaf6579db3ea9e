// The query builder: writes the text of a query from a form, so that one learns the language.

import { find } from "../shared/dom.js";

/** @param {string} text */
const bare = (text) => text.replace(/["“”„]/g, "").trim();
/** @param {string} text */
const quoted = (text) => (/[\s()<>=]/.test(bare(text)) ? `"${bare(text)}"` : bare(text));
/** @param {string} text */
const wordsOf = (text) => bare(text).split(/\s+/);

/** @type {Record<string, (value: string, fields: Record<string, string>) => string>} */
const WRITERS = {
  words: (text) => text,
  phrase: (text) => `"${bare(text)}"`,
  any: (text) => `(${wordsOf(text).join(" OR ")})`,
  none: (text) => `-${wordsOf(text).join(" -")}`,
  about: (text, { level }) => `about:${quoted(text)}>=${level}`,
  level: () => "",
};

/** @param {HTMLInputElement} searchBox */
export function handleBuilder(searchBox) {
  const form = find("#builder", HTMLFormElement);
  const toggle = find("#build", HTMLButtonElement);
  const words = find("#builder [name=words]", HTMLInputElement);
  let written = "";

  /** What was typed in the box since the builder last wrote becomes its first field. */
  function takeUp() {
    if (searchBox.value === written) return;
    form.reset();
    words.value = written = searchBox.value;
  }

  /** @param {boolean} open */
  function setOpen(open) {
    form.hidden = !open;
    toggle.ariaExpanded = String(open);
    (open ? words : searchBox).focus();
  }

  toggle.addEventListener("click", () => setOpen(Boolean(form.hidden)));
  form.addEventListener("focusin", takeUp);
  form.addEventListener("input", () => {
    const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const parts = Object.entries(fields)
      .filter(([, value]) => bare(value))
      .map(([name, value]) => WRITERS[name]?.(value.trim(), fields) ?? `${name}:${quoted(value)}`);
    searchBox.value = written = parts.filter(Boolean).join(" ");
    searchBox.dispatchEvent(new Event("input"));
  });
  form.addEventListener("submit", () => (searchBox.form?.requestSubmit(), setOpen(false)));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
}
