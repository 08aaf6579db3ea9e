// How a content script talks to the background.
// Content scripts are classic scripts that share one scope, in the manifest's order. As modules
// they would have to be web-accessible, and any site could then tell that SOUR is installed.

/**
 * @template {keyof ContentCalls} C
 * @param {C} call
 * @param {Parameters<ContentCalls[C]>[1]} [argument]
 * @returns {Promise<Awaited<ReturnType<ContentCalls[C]>>>}
 */
async function callBackground(call, argument) {
  const answer = await chrome.runtime.sendMessage({ call, argument });
  if (answer.error) throw new Error(answer.error.message);
  return answer.result;
}

/** @param {(notice: Notice) => void} listener */
function onNotice(listener) {
  chrome.runtime.onMessage.addListener((notice) => void listener(notice));
}
