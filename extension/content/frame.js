// Offers a frame's content to the page around it, if it is large enough to be read.

/** Wider than a boxed advertisement, and taller than a banner. */
const LEAST_FRAME = { width: 340, height: 140, chars: 100 };

function followFrame() {
  let offered = "";

  async function look() {
    if (innerWidth < LEAST_FRAME.width || innerHeight < LEAST_FRAME.height || !isMarkup()) return;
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
