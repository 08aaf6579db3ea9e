// The few ways in which Chromium and Firefox differ in name.

const { sidebarAction, sidePanel } = chrome;

export const IS_FIREFOX = chrome.runtime.getURL("").startsWith("moz-extension:");

export function browserName() {
  if (IS_FIREFOX) return "Firefox";
  const { userAgentData } = /** @type {{userAgentData?: {brands: {brand: string}[]}}} */ (
    navigator
  );
  const brands = userAgentData?.brands.map(({ brand }) => brand) ?? [];
  return brands.find((brand) => !/Chromium|Brand/.test(brand)) ?? "Chromium";
}

/**
 * Must be called in answer to a click, with nothing awaited before it.
 * @param {number} windowId
 */
export const openSidebar = (windowId) =>
  IS_FIREFOX ? sidebarAction.open() : sidePanel.open({ windowId });

export function openSidebarFromToolbar() {
  if (IS_FIREFOX) chrome.action.onClicked.addListener(() => sidebarAction.toggle());
  // Some browsers built on Chromium have no side panel.
  else void sidePanel?.setPanelBehavior({ openPanelOnActionClick: true });
}
