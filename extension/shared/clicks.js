// A click is lost if its target is replaced while the button is down, so drawing waits for it.

/** A menu or another window may take the release, so any later sign of the person ends a press. */
const ENDS = ["pointerup", "pointercancel", "contextmenu", "change", "keydown"];

/** @type {PromiseWithResolvers<void> | undefined} */
let press;

function end() {
  if (press) setTimeout(press.resolve); // The click itself comes after `pointerup`.
}

addEventListener("pointerdown", () => (end(), (press = Promise.withResolvers())), true);
for (const type of ENDS) addEventListener(type, end, true);
addEventListener("blur", end);

/** Resolves once no click is under way. */
export const clickDone = () => press?.promise;
