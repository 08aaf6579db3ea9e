// What is known of the response that this document came in.

/** @type {Promise<boolean> | undefined} */
let noStoreAnswer;
/** @type {ReturnType<ContentCalls["response"]> | undefined} */
let responseAnswer;

function navigationEntry() {
  const [entry] = performance.getEntriesByType("navigation");
  return /** @type {(PerformanceNavigationTiming & {activationStart?: number}) | undefined} */ (
    entry
  );
}

/** The URL that was loaded, whatever the page has done to the address since. */
function loadedUrl() {
  const name = navigationEntry()?.name ?? "";
  return name.startsWith(location.origin) ? name : location.href;
}

function seenResponse() {
  return (responseAnswer ??= callBackground("response", {
    url: loadedUrl(),
    since: performance.timeOrigin,
  }));
}

async function findNoStore() {
  if (location.protocol === "file:") return false;
  const response = await seenResponse();
  if (response) return response.noStore;
  // The tab is older than the extension. Whatever is in the cache was allowed to be stored.
  return fetch(loadedUrl(), { cache: "only-if-cached", mode: "same-origin" }).then(
    ({ ok, headers }) => !ok || /\bno-store\b/i.test(headers.get("cache-control") ?? ""),
    () => true,
  );
}

function isNoStore() {
  return (noStoreAnswer ??= findNoStore());
}
