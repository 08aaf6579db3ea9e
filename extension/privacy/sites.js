// Decides from its URL whether a page may be kept: the twin of sour.privacy.sites.

import { fromShipped } from "./shipped.js";

/** @param {Record<string, string>} patterns */
const compiled = (patterns) =>
  Object.entries(patterns).map(([kind, pattern]) => ({ kind, pattern: new RegExp(pattern) }));

const lists = fromShipped((rules) => ({
  kinds: new Map(
    Object.entries(rules.private_sites).flatMap(([kind, sites]) =>
      sites.map((site) => [site, kind]),
    ),
  ),
  publicSites: new Set(rules.public_sites),
  hosts: compiled(rules.private_hosts),
  paths: compiled(rules.private_paths),
  searchEngines: new RegExp(rules.search_engines),
}));
const OWN_REASONS = {
  allow: "",
  block: "you blocked this site",
  address_only: "you keep only this site's addresses",
};

/** @param {string} url */
export const siteOf = (url) => new URL(url).hostname.replace(/\.+$/, "");

/**
 * The host, then each domain above it.
 * @param {string} host
 */
export function enclosingSites(host) {
  const labels = host ? host.split(".") : [];
  return labels.map((_, start) => labels.slice(start).join("."));
}

/**
 * The person's rule that lies nearest above a host.
 * @param {string} host
 * @param {Rules["sites"]} sites
 */
export function nearestRule(host, sites) {
  const site = enclosingSites(host).find((name) => Object.hasOwn(sites, name));
  return site ? { site, action: sites[site] } : null;
}

/**
 * The kind of private site that this is, and the name under which it is listed.
 * @param {string} host
 * @param {string} path
 */
function privateKind(host, path) {
  const { kinds, publicSites, hosts, paths } = lists();
  const segments = path.split("/");
  for (const site of enclosingSites(host)) {
    if (publicSites.has(site)) return null;
    for (const depth of [1, 2, 3]) {
      const entry = site + segments.slice(0, depth).join("/");
      if (kinds.has(entry)) return { kind: kinds.get(entry), entry };
    }
  }
  const match =
    hosts.find(({ pattern }) => pattern.test(host)) ??
    paths.find(({ pattern }) => pattern.test(path));
  return match ? { kind: match.kind, entry: host } : null;
}

/**
 * The person's nearest rule decides, unless the shipped list names something narrower.
 * @param {string} url
 * @param {Rules["sites"]} sites
 * @returns {Verdict}
 */
export function judgeUrl(url, sites) {
  const host = siteOf(url);
  const path = new URL(url).pathname.toLowerCase();
  const own = nearestRule(host, sites);
  const listed = privateKind(host, path);
  if (listed && !own?.site.endsWith(listed.entry)) {
    return { action: "block", reason: `${listed.kind} sites are private` };
  }
  if (own) return { action: own.action, reason: OWN_REASONS[own.action] };
  if (lists().searchEngines.test(host + path)) {
    return { action: "address_only", reason: "search results are not kept" };
  }
  return { action: "look", reason: "" };
}
