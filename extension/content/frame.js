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

  async function look() {
    if (!hasRoomForContent() || !isMarkup()) return;
    const permit = await callBackground("permitFrame");
    const reading = permit.action === "block" ? null : await readMarkup(permit);
    const worthy = reading && !reading.sign && charsIn(reading.texts) >= LEAST_FRAME.chars;
    const text = worthy ? reading.texts.join("\n") : "";
    if (text === offered) return;
    const { html, no_store } = reading?.content ?? {};
    const frame = worthy && html ? { url: pageAddress(), html, no_store } : null;
    await callBackground("forwardFrame", { frame });
    offered = text;
  }

  onNotice(({ type }) => {
    if (type === "frames_wanted") offered = "";
    lookAfresh();
  });
  addEventListener("resize", () => offered || lookAfresh());
  keepLooking(look);
}
