// Answers each line of standard input, a call and its arguments, by the extension's privacy rules.

import process from "node:process";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";

import { redact } from "../extension/privacy/secrets.js";
import { loadShipped } from "../extension/privacy/shipped.js";
import { judgeUrl } from "../extension/privacy/sites.js";

globalThis.fetch = async (url) => new Response(await readFile(url));
await loadShipped();

const calls = {
  redact,
  // Two releases of a URL parser may differ, and that is no fault of the rules.
  judgeUrl: (url, sites) => (URL.canParse(url) && new URL(url).href === url ? judgeUrl(url, sites) : null),
};
for await (const line of createInterface({ input: process.stdin })) {
  const [call, ...values] = JSON.parse(line);
  console.log(JSON.stringify(calls[call](...values)));
}
