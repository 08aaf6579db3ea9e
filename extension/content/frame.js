// Offers a frame's content to the page around it, if it is large enough to be read.

const LEAST_FRAME = { width: 200, height: 120, chars: 20 };
/** Advertisements are sold in fixed sizes. These are the ones that are not too small anyway. */
const ADVERT_SIZES = new Set("200x200 250x250 300x250 300x600 300x1050 336x280 970x250".split(" "));

function hasRoomForContent() {
  const isLarge = innerWidth >= LEAST_FRAME.width && innerHeight >= LEAST_FRAME.height;
  return isLarge && !ADVERT_SIZES.has(`${innerWidth}x${innerHeight}`);
}

function followFrame() {
  let offered = "";
  const begun = { visit: { id: "", at: new Date().toISOString() }, wary: false };

  async function look() {
    if (!hasRoomForContent() || !isMarkup()) return;
    const permit = await callBackground("permitFrame");
    if (permit.action === "block") return;
    const readAt = Date.now();
    const { content, texts, sign } = await readMarkup(permit);
    if (!sign && charsIn(texts) < LEAST_FRAME.chars) return;
    const { wait } = offered || sign ? { wait: 0 } : await timeToSettle(begun, texts, readAt);
    if (wait) return lookIn(wait);
    const text = sign ? "" : texts.join("\n");
    if (text === offered) return;
    const { html, no_store } = content;
    await callBackground("forwardFrame", {
      frame: sign ? null : { url: pageAddress(), html: html ?? "", no_store },
    });
    offered = text;
  }

  onNotice(({ type }) => {
    if (type === "frames_wanted") offered = "";
    lookAfresh();
  });
  addEventListener("resize", () => offered || lookAfresh());
  keepLooking(look);
}
