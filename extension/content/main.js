// Starts reading once the document is parsed and is really being shown.

function startWhenShown() {
  if (document.prerendering) {
    document.addEventListener("prerenderingchange", startWhenShown, { once: true });
  } else if (document.readyState === "loading") {
    // Unlike DOMContentLoaded, this does not wait for deferred scripts, and comes after a stop.
    document.addEventListener("readystatechange", startWhenShown, { once: true });
  } else if (window === top) followPage();
  else followFrame();
}

if (!chrome.extension?.inIncognitoContext) startWhenShown();
