// Takes credentials, tokens and keys out of URLs and text: the twin of sour.privacy.secrets.

import { fromShipped } from "./shipped.js";

const rules = fromShipped(({ url_secrets, text_secrets }) => [
  ...url_secrets.map((rule) => ({ ...rule, pattern: new RegExp(rule.pattern, "gi") })),
  ...text_secrets.map((rule) => ({ ...rule, pattern: new RegExp(rule.pattern, "g") })),
]);

/** @param {string} text */
export function redact(text) {
  return rules().reduce((rest, rule) => rest.replace(rule.pattern, rule.with), text);
}
