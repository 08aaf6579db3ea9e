// Reports the text that the person has selected, so that the sidebar can relate it.

const SELECTION_REST_MS = 300;
/** Shorter selections are mostly stray double clicks. */
const LEAST_SELECTED_CHARS = 8;

function selectedText() {
  const selection = getSelection();
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (!selection || document.body?.isContentEditable) return "";
  const fields = `input, textarea, ${EDITORS}`;
  if (focused?.closest(fields)) return "";
  const drafts = [...document.querySelectorAll(EDITORS)];
  if (drafts.some((draft) => selection.containsNode(draft, true))) return "";
  const text = selection.toString().trim();
  return text.length >= LEAST_SELECTED_CHARS ? text : "";
}

/** @param {(text: string) => unknown} report */
function watchSelection(report) {
  let timer = 0;
  let reported = "";
  document.addEventListener("selectionchange", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const text = selectedText();
      if (text !== reported && chrome.runtime?.id) report((reported = text));
    }, SELECTION_REST_MS);
  });
}
