// The welcome page's imports: this browser's history and bookmarks, or files.

import { handleActions } from "../shared/actions.js";
import { build } from "../shared/dom.js";
import { SourError } from "../shared/errors.js";
import { browserFiles } from "./browser-history.js";
import { importFile } from "./uploading.js";

/** @typedef {ResultOf["import"]} Imported */

const COUNTS = /** @type {const} */ ([
  ["added", "added"],
  ["present", "already present"],
  ["skipped", "skipped"],
  ["failed", "failed"],
]);

const bar = build("progress", { ariaLabel: "Import" });
const report = build("div", { role: "status" });
report.style.marginTop = "8px";
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });

// The page is drawn anew whenever the library changes, as it does all through an import.
customElements.define(
  "import-report",
  class extends HTMLElement {
    connectedCallback() {
      this.replaceChildren(report);
    }
  },
);

/** @param {number} count */
const number = (count) => count.toLocaleString("en");

/** @param {Imported[]} outcomes */
function summary(outcomes) {
  const counts = COUNTS.map(
    ([name, label]) =>
      `${number(outcomes.reduce((sum, outcome) => sum + (outcome[name] ?? 0), 0))} ${label}`,
  );
  /** @type {Map<string, number>} */
  const reasons = new Map();
  for (const [reason, count] of outcomes.flatMap((one) => Object.entries(one.reasons ?? {})))
    if (count) reasons.set(reason, count + (reasons.get(reason) ?? 0));
  const details = [
    ...[...reasons].map(([reason, count]) => `${number(count)} skipped: ${reason}.`),
    ...outcomes.flatMap(({ notices = [], problems = [] }) => [...notices, ...problems]),
  ];
  return [
    build("p", {}, build("strong", {}, `${counts.join(", ")}.`)),
    ...details.map((line) => build("p", { className: "quiet" }, line)),
  ];
}

/** @param {string} doing */
function showProgress(doing) {
  bar.value = 0;
  report.replaceChildren(build("p", {}, bar, ` ${doing}…`));
  return (/** @type {number} */ fraction) => void (bar.value = fraction);
}

/** @param {() => Promise<{files: File[], withheld: number}>} gather */
async function run(gather) {
  if (report.contains(bar)) return;
  /** @type {Imported[]} */
  const outcomes = [];
  try {
    const { files, withheld } = await gather();
    outcomes.push({ skipped: withheld, reasons: { "the site is private or blocked": withheld } });
    for (const file of files)
      outcomes.push(await importFile(file, showProgress(`Importing ${file.name}`)));
  } catch (error) {
    outcomes.push({ failed: 1, problems: [SourError.from(error).message] });
  }
  report.replaceChildren(...summary(outcomes));
}

picker.addEventListener("change", async () => {
  const files = [...(picker.files ?? [])];
  if (files.length) await run(async () => ({ files, withheld: 0 }));
  picker.value = "";
});
handleActions({
  importBrowser: () => run(() => browserFiles(showProgress("Reading the history"))),
  importFiles: () => picker.click(),
});
