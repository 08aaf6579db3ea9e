// All that a content script may ask. None of it reads from the library.

import { redact } from "../privacy/secrets.js";
import { MAX_QUERY_CHARS } from "../shared/limits.js";
import { keep, withhold } from "./captures.js";
import { forwardFrame, permitFrame } from "./frames.js";
import { responseSince } from "./responses.js";
import { actionFor } from "./rules.js";
import { findVisit, updateVisit } from "./tab-pages.js";
import { beginVisit } from "./visits.js";

export const CONTENT_CALLS = {
  beginVisit,
  keep,
  withhold,
  permitFrame,
  forwardFrame,

  /**
   * @param {Source} source
   * @param {{url: string}} page
   */
  judge: ({ tab }, { url }) => actionFor(tab, url),

  /**
   * @param {Source} _source
   * @param {{url: string, since: number}} document
   */
  response: async (_source, { url, since }) => (await responseSince(url, since)) ?? null,

  /**
   * The address changed, but the page did not.
   * @param {Source} _source
   * @param {{visit: Visit, url: string}} page
   */
  readdress: (_source, { visit, url }) => updateVisit(visit.id, { address: url }),

  /**
   * @param {Source} source
   * @param {{visit: Visit, url: string, text: string}} selection
   */
  select({ tab }, { visit, url, text }) {
    const readable = ["look", "allow"].includes(actionFor(tab, url));
    const allowed = readable && findVisit(visit.id)?.[1].kept;
    updateVisit(visit.id, { selection: allowed ? redact(text).slice(0, MAX_QUERY_CHARS) : "" });
  },
};
