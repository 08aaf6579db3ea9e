// Cuts long messages into pieces that a native port can carry, and joins them again.

import { PIECE_CHARS } from "../shared/limits.js";

/**
 * @param {object} message
 * @returns {Generator<object>}
 */
export function* framesOf(message) {
  // A lone surrogate has no UTF-8 form, so the host could not read it.
  const text = JSON.stringify(message, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  if (text.length <= PIECE_CHARS) {
    yield JSON.parse(text);
    return;
  }
  for (let start = 0; start < text.length;) {
    let end = start + PIECE_CHARS;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end -= 1;
    yield { piece: text.slice(start, end), more: end < text.length };
    start = end;
  }
}

/**
 * A listener for one port's frames that passes on whole messages.
 * @param {(message: HostMessage) => void} receive
 */
export function joiningPieces(receive) {
  let text = "";
  return (/** @type {HostMessage | Piece} */ frame) => {
    if (!("piece" in frame)) return receive(frame);
    text += frame.piece;
    if (frame.more) return;
    const whole = text;
    text = "";
    receive(JSON.parse(whole));
  };
}
