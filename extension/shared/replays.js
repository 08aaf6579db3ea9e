// Shows how far each replay has come, with its controls. It works without the host.

import { callBackground } from "./background-link.js";
import { onChange } from "./changes.js";
import { remarkingFailure } from "./dialogs.js";
import { build, find } from "./dom.js";
import { oneAtATime } from "./one-at-a-time.js";

const PACES = [5, 10, 30, 60];

/**
 * @param {string} label
 * @param {() => unknown} act
 */
const button = (label, act) => build("button", { onclick: () => remarkingFailure(act) }, label);

/** Built once and then updated, so that a click is not lost while the count runs. */
function card(/** @type {RunKind} */ kind) {
  /** @type {RunProgress} */
  let now;
  const isSteps = kind === "steps";
  const title = build("strong", { className: "one-line", dir: "auto" });
  const count = build("span", { className: "quiet", role: "status" });
  const bar = build("progress", { ariaLabel: "Progress of the replay" });
  const coming = build("p", { className: "quiet one-line" });
  const previous = button("Previous", () => callBackground("step", -1));
  const next = button("Next", () => callBackground("step", 1));
  const play = button("", () => {
    if (!isSteps) return callBackground("resumeGroup");
    const paused = Boolean(now.seconds) && !now.paused;
    return callBackground("setPace", { paused, seconds: now.seconds || PACES[1] });
  });
  const timer = build("select", { ariaLabel: "Timer" });
  timer.onchange = () => callBackground("setPace", { seconds: Number(timer.value), paused: false });
  const end = button("", () => callBackground("endReplay", kind));
  end.className = "plain";
  const element = build(
    "section",
    { className: "replay", ariaLabel: isSteps ? "Stepping through pages" : "Opening tabs" },
    build("div", { className: "line" }, title, count, end),
    bar,
    ...(isSteps ? [coming] : []),
    build("div", { className: "buttons" }, ...(isSteps ? [previous, next, play, timer] : [play])),
  );

  /** @param {RunProgress} progress */
  function update(progress) {
    const { place, total, seconds, paused } = (now = progress);
    title.textContent = now.title || "Replay";
    count.textContent = `${isSteps ? "" : "Opened "}${place} of ${total}`;
    Object.assign(bar, { max: total || 1, value: place });
    coming.textContent = now.next ? `Next: ${now.next}` : "This is the last page.";
    previous.disabled = place <= 1;
    next.disabled = play.disabled = place >= total;
    play.textContent = isSteps ? (seconds && !paused ? "Pause timer" : "Play") : "Open the rest";
    play.hidden = !isSteps && !paused;
    end.textContent = place < total ? "Cancel" : "Done";
    if (timer.value === String(seconds)) return;
    const paces = [...new Set([0, ...PACES, seconds])].sort((a, b) => a - b);
    timer.replaceChildren(...paces.map((n) => new Option(n ? `${n} s` : "No timer", String(n))));
    timer.value = String(seconds);
  }
  return { element, update };
}

export function showReplays() {
  const cards = { group: card("group"), steps: card("steps") };
  const holder = find("#replays", HTMLElement);
  const paint = oneAtATime(async () => {
    const running = await callBackground("replays");
    for (const [kind, { element, update }] of Object.entries(cards)) {
      const progress = running.find((run) => run.kind === kind);
      if (!progress) element.remove();
      else update(progress);
      if (progress && !element.isConnected) holder.append(element);
    }
  });
  onChange(["replay"], paint);
  void paint();
}
