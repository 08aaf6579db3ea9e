// Remembers the replays under way. The browser stores only its place in each: the host holds the
// pages, since it can erase a forgotten one for good.

import { announce } from "../../shared/changes.js";
import { ask } from "../host.js";

/** @type {Partial<Record<RunKind, Run>>} */
export const runs = {};

/** @param {RunKind} kind */
const slot = (kind) => `replay ${kind}`;

/** @param {Run} run */
export async function noteRun(run) {
  const { kind, key, at, seconds, paused, tabId } = run;
  if (runs[kind] !== run) return;
  announce("replay");
  await Promise.all([
    chrome.storage.local.set({ [slot(kind)]: { key, at, seconds, paused } }),
    chrome.storage.session.set({ [slot(kind)]: { tabId } }),
  ]);
}

/** A replay goes on without the host, though it then does not outlast the browser. */
const keepPlaylist = (/** @type {string} */ key, /** @type {Playlist | null} */ playlist) =>
  Promise.allSettled([ask({ type: "keep_playlist", key, playlist })]);

/** @param {Run | undefined} run */
export async function endRun(run) {
  if (!run || runs[run.kind] !== run) return;
  delete runs[run.kind];
  announce("replay");
  await Promise.all([chrome.storage.local.remove(slot(run.kind)), keepPlaylist(run.key, null)]);
}

/**
 * @param {RunKind} kind
 * @param {OpenTabs} order
 */
export function beginRun(kind, { title, tabs, seconds = 0 }) {
  void endRun(runs[kind]);
  /** @type {Run} */
  const run = { kind, key: crypto.randomUUID(), title, tabs, at: 0, seconds, paused: false };
  runs[kind] = run;
  void keepPlaylist(run.key, { title, tabs });
  return run;
}

/**
 * The replay that was under way when the background or the browser last stopped.
 * @param {RunKind} kind
 */
export async function revivedRun(kind) {
  const stored = /** @type {Run=} */ ((await chrome.storage.local.get(slot(kind)))[slot(kind)]);
  if (!stored || runs[kind]) return null;
  const playlist = await ask({ type: "get_playlist", key: stored.key });
  const live = /** @type {Run=} */ ((await chrome.storage.session.get(slot(kind)))[slot(kind)]);
  if (runs[kind]) return null;
  if (!playlist) return chrome.storage.local.remove(slot(kind)).then(() => null);
  runs[kind] = { ...stored, ...playlist, ...live, kind };
  return { run: runs[kind], isNewBrowser: !live };
}

/** Drop what has been forgotten since the replays began. */
export async function refreshRuns() {
  for (const run of Object.values(runs)) {
    const held = await ask({ type: "get_playlist", key: run.key });
    if (!held) continue;
    // The host's copies have lost their secrets, which the pages may need in order to open.
    Object.assign(run, {
      title: held.title,
      tabs: run.tabs.map((tab, at) => held.tabs[at] && tab),
    });
    announce("replay");
  }
}

/**
 * What the sidebar shows of each.
 * @returns {RunProgress[]}
 */
export const progressOfRuns = () =>
  Object.values(runs).map(({ kind, title, tabs, at, seconds, paused }) => ({
    ...{ kind, title, seconds, paused },
    place: tabs.slice(0, kind === "steps" ? at + 1 : at).filter(Boolean).length,
    total: tabs.filter(Boolean).length,
    next: tabs.slice(at + 1).find(Boolean)?.title ?? "",
  }));
