// Takes credentials, tokens and keys out of URLs and text: the twin of sour.privacy.secrets.

import { SHIPPED } from "./shipped.js";

const RULES = [
  ...SHIPPED.url_secrets.map((rule) => ({ ...rule, pattern: new RegExp(rule.pattern, "gi") })),
  ...SHIPPED.text_secrets.map((rule) => ({ ...rule, pattern: new RegExp(rule.pattern, "g") })),
];

/** @param {string} text */
export function redact(text) {
  return RULES.reduce((rest, rule) => rest.replace(rule.pattern, rule.with), text);
}
