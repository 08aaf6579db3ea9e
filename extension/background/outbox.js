// A bounded, ordered queue of what the host has not yet acknowledged.

import { announce } from "../shared/changes.js";
import { host } from "./host.js";
import { store, storedLabels, storedMessage, unstore } from "./outbox-store.js";

/** @typedef {import("./outbox-store.js").Label} Label */
/** @typedef {{label: Label, message?: Queueable, timer?: number, stored: boolean, tries: number}} Entry */

const MAX_QUEUED_CAPTURES = 2_000;
const MAX_QUEUED_CHARS = 128_000_000;
/** A prompt answer keeps page text out of the browser's profile altogether. */
const STORE_AFTER_MS = 250;
/** A page that keeps changing holds its first captures, and its latest. */
const SLOTS_A_VISIT = 3;

/** @type {Entry[]} */
let entries = [];
let lastKey = 0;
let lost = 0;

export async function loadOutbox() {
  const [labels, saved] = await Promise.all([storedLabels(), chrome.storage.local.get("lost")]);
  entries = labels.map((label) => ({ label, stored: true, tries: 0 }));
  lastKey = labels.at(-1)?.key ?? 0;
  lost = Number(saved.lost ?? 0);
}

export const firstEntry = () => entries.at(0);
export const queuedChanges = () => entries.flatMap(({ label }) => label.change ?? []);
export const queuedPages = () => entries.flatMap(({ label }) => label.page ?? []);
export const lostCount = () => lost;

/** @param {number} count */
export function setLostCount(count) {
  lost = count;
  announce("health");
  return chrome.storage.local.set({ lost });
}

/** @param {Entry} entry */
export const messageOf = async (entry) => entry.message ?? storedMessage(entry.label.key);

/**
 * @param {Queueable} message
 * @returns {Label}
 */
function labelFor(message) {
  const key = ++lastKey;
  if (message.type === "attend") return { key, size: 0, slot: `attend ${message.visit}` };
  if (message.type === "forget") return { key, size: 0, slot: String(key) };
  if (message.type !== "capture") return { key, size: 0, slot: String(key), change: message };
  const { url, visit, html, text, pdf, frames = [], sequence = 0 } = message;
  const parts = [html, text, pdf, ...frames.map((frame) => frame.html)];
  return {
    key,
    size: parts.reduce((sum, part) => sum + (part?.length ?? 0), 0),
    slot: `${visit.id} ${Math.min(sequence, SLOTS_A_VISIT - 1)}`,
    page: { url, visit },
  };
}

/** @param {Label} label */
function hasRoomFor(label) {
  if (!label.page) return true;
  const others = entries.filter((entry) => entry.label.page && entry.label.slot !== label.slot);
  const size = others.reduce((sum, entry) => sum + entry.label.size, label.size);
  return others.length < MAX_QUEUED_CAPTURES && size <= MAX_QUEUED_CHARS;
}

/**
 * @param {Entry} entry
 * @param {Queueable} message
 */
async function persist(entry, message) {
  entry.stored = true;
  try {
    await store(entry.label, message);
    delete entry.message;
  } catch (error) {
    console.error("The profile cannot be written, so a message waits in memory.", error);
  }
}

/**
 * @param {Queueable} message
 * @returns {Promise<boolean>} Whether there was room.
 */
export async function enqueue(message) {
  const label = labelFor(message);
  if (!hasRoomFor(label)) {
    await setLostCount(lost + 1);
    return false;
  }
  const replaced = entries.find((entry) => entry.label.slot === label.slot);
  /** @type {Entry} */
  const entry = { label, message, stored: false, tries: 0 };
  entries.push(entry);
  if (host.connected) entry.timer = setTimeout(persist, STORE_AFTER_MS, entry, message);
  else await persist(entry, message);
  if (replaced) await remove(replaced);
  return true;
}

/** @param {Entry} entry */
export async function remove(entry) {
  entries = entries.filter((other) => other !== entry);
  clearTimeout(entry.timer);
  if (entry.stored) await unstore(entry.label.key);
}

/** @param {(page: {url: string, visit: Visit}) => boolean} matches */
export async function dropCaptures(matches) {
  await Promise.all(entries.filter(({ label }) => label.page && matches(label.page)).map(remove));
  announce("health");
}
