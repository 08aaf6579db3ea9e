// The last gate before the host: judges each capture again, redacts it and records its fate.

import { SIGN_REASONS } from "../privacy/reasons.js";
import { redact } from "../privacy/secrets.js";
import { SourError } from "../shared/errors.js";
import { post } from "./delivery.js";
import { dropCaptures } from "./outbox.js";
import { noteRetraction } from "./retractions.js";
import { actionFor } from "./rules.js";
import { findVisit, updateVisit } from "./tab-pages.js";

/**
 * @param {Content} content
 * @returns {Content}
 */
export function redacted({ html, text, frames, pdf, media_type, status, no_store, cut_short }) {
  return {
    html: html && redact(html),
    text: text && redact(text),
    frames: frames?.map((frame) => ({
      ...frame,
      url: redact(frame.url),
      html: redact(frame.html),
    })),
    ...{ pdf, media_type, status, no_store, cut_short },
  };
}

/**
 * @param {Source} source
 * @param {{url: string, visit: Visit, sequence: number, content: Content}} capture
 */
export async function keep({ tab }, { url, visit, sequence, content }) {
  const action = actionFor(tab, url);
  const page = findVisit(visit.id)?.[1];
  if (action === "block" || page?.outcome === "forgotten") return;
  const { media_type, status } = content;
  const allowed = action === "address_only" ? { media_type, status } : redacted(content);
  // A page that is already saved stays so while a later capture is under way.
  const outcome = page?.outcome === "saved" ? "saved" : "queued";
  updateVisit(visit.id, { outcome, kept: true, withheld: false });
  if (!(await post({ ...allowed, type: "capture", url: redact(url), visit, sequence }))) {
    const reason = "the queue for the host is full";
    if (!page?.kept) updateVisit(visit.id, { outcome: "skipped", reason, kept: false });
  }
}

/**
 * @param {Source} _source
 * @param {{url: string, visit: Visit, sign: Sign, earlier: {url: string, at: string}[]}} withheld
 *   `earlier` names the document's other visits that must go too.
 */
export async function withhold(_source, { url, visit, sign, earlier }) {
  const wasKept = findVisit(visit.id)?.[1].kept;
  const reason = SIGN_REASONS[sign];
  updateVisit(visit.id, { outcome: "skipped", reason, kept: false, withheld: true, selection: "" });
  const own = earlier.filter((page) => new URL(page.url).origin === new URL(url).origin);
  const sent = wasKept ? [...own, { url, at: visit.at }] : own;
  if (!sent.length) return;
  // Web apps often draw their form or sign-out control last, after a first capture has left.
  const urls = sent.map((page) => redact(page.url));
  const [since] = sent.map(({ at }) => at).sort();
  await noteRetraction(url);
  await dropCaptures((page) => urls.includes(page.url) && page.visit.at >= since);
  await post({ type: "forget", urls, since, wait: false });
}

/**
 * @param {Capture} capture
 * @param {Captured | SourError} answer
 */
export function noteAnswer({ visit }, answer) {
  const page = findVisit(visit.id)?.[1];
  if (!page?.kept) return;
  const {
    outcome,
    reason = "",
    cut_short = false,
  } = answer instanceof SourError
    ? /** @type {Captured} */ ({ outcome: "skipped", reason: answer.message })
    : answer;
  if (page.outcome === "saved" && outcome !== "saved") return;
  updateVisit(visit.id, { outcome, reason, cutShort: cut_short, kept: outcome !== "skipped" });
}
