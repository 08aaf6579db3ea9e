// The sidebar's state line and menu. They are drawn here, since they must work without the host.

import { forgetLastHour, offerToForget, setPaused, setRule } from "../shared/actions.js";
import { find } from "../shared/dom.js";
import { managerUrl } from "../shared/urls.js";

/** @param {TabState} state */
export function paintControls({ kind, text, site, url, rule, allowable }) {
  const line = find("#state", HTMLElement);
  if (line.textContent !== text) line.textContent = text;
  line.dataset.kind = kind;
  Object.assign(find("#site", HTMLElement), { textContent: site, hidden: !site });
  const offered = {
    resume: kind === "paused",
    pause: kind !== "paused",
    // Undoing one's own block must not also switch off the checks on the site's pages.
    allow: allowable && kind !== "paused" && rule?.action !== "block",
    unblock: rule?.action === "block",
    profile: url && kind === "saved",
    block: site && rule?.action !== "block",
    addressOnly: site && rule?.action !== "address_only",
    removeRule: rule,
    forgetPage: url,
    forgetSite: site,
  };
  for (const [action, shown] of Object.entries(offered)) {
    find(`header [data-action=${action}]`, HTMLElement).hidden = !shown;
  }
  find("[data-action=removeRule]", HTMLElement).title = rule ? `The rule for ${rule.site}` : "";
}

/** @param {Record<string, string>} params */
export const openManager = (params) => chrome.tabs.create({ url: managerUrl(params) });

/** @param {() => TabState} current */
export function controlActions(current) {
  const ofPage = (/** @type {(url: string) => unknown} */ act) => () => {
    const { url } = current();
    return url && act(url);
  };
  const removeRule = () => setRule(current().rule?.site ?? current().site, null);
  return {
    pause: () => setPaused(true),
    resume: () => setPaused(false),
    allow: () => setRule(current().site, "allow"),
    block: () => setRule(current().site, "block"),
    addressOnly: () => setRule(current().site, "address_only"),
    removeRule,
    unblock: removeRule,
    forgetPage: ofPage((url) => offerToForget({ urls: [url] }, "Forget this page?")),
    forgetSite: () => offerToForget({ site: current().site }, `Forget ${current().site}?`),
    forgetLastHour,
    profile: ofPage((page) => openManager({ page })),
    manager: () => openManager({}),
  };
}
