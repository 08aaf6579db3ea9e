// Pans and zooms a map, and tells a click, which recentres it, from a double click, which opens.

import { handleActions } from "../shared/actions.js";
import { remarkingFailure } from "../shared/dialogs.js";
import { isPlainClick, targetOf } from "../shared/dom.js";
import { isWebUrl } from "../shared/urls.js";

const DOUBLE_CLICK_MS = 300;
const DRAG_PX = 4;
const KEY_PAN_PX = 60;
const ZOOM_STEP = 1.25;
/** Smaller labels could not be read, so a small window begins with the top of the map. */
const LEAST_FIRST_SCALE = 0.8;
/** @type {Record<string, [number, number] | undefined>} */
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The point of the drawing that is in the middle, and its scale. */
let camera = { x: 0, y: 0, scale: 1, of: "" };

const currentMap = () => /** @type {SVGSVGElement | null} */ (document.querySelector("svg.map"));

/** A map keeps its camera while it is drawn again with the same shape. */
const drawingIn = (/** @type {SVGSVGElement} */ map) =>
  `${location.search} ${map.querySelectorAll("a").length} ${map.querySelector("circle")?.cx.baseVal.value}`;

/** @param {number} least */
function fit(least) {
  const map = currentMap();
  const box = map?.getBBox();
  if (!map || !box) return;
  const whole = Math.min(map.clientWidth / (box.width + 32), map.clientHeight / (box.height + 32));
  const scale = Math.min(Math.max(whole, least), 1.1);
  const y = box.y - 12 + Math.min(box.height + 24, map.clientHeight / scale) / 2;
  camera = { x: box.x + box.width / 2, y, scale, of: drawingIn(map) };
}

export function paintMap() {
  const map = currentMap();
  if (!map) return;
  if (camera.of !== drawingIn(map)) fit(LEAST_FIRST_SCALE);
  const [width, height] = [map.clientWidth / camera.scale, map.clientHeight / camera.scale];
  map.setAttribute(
    "viewBox",
    [camera.x - width / 2, camera.y - height / 2, width, height].join(" "),
  );
}

/**
 * @param {number} dx On the screen.
 * @param {number} dy
 */
function pan(dx, dy) {
  camera.x -= dx / camera.scale;
  camera.y -= dy / camera.scale;
  paintMap();
}

/** The point that lies `dx` and `dy` from the middle stays where it is. */
function zoom(/** @type {number} */ factor, dx = 0, dy = 0) {
  pan(-dx, -dy);
  camera.scale = Math.min(Math.max(camera.scale * factor, 0.2), 4);
  pan(dx, dy);
}

/**
 * @param {Element} element
 * @param {{x: number, y: number}} point On the screen.
 * @returns {[number, number]}
 */
function fromMiddle(element, { x, y }) {
  const box = element.getBoundingClientRect();
  return [x - box.x - box.width / 2, y - box.y - box.height / 2];
}

/** @param {Event} event */
function openNode(event) {
  const url = targetOf(event, "svg.map [data-url]")?.dataset.url ?? "";
  if (isWebUrl(url)) void remarkingFailure(() => chrome.tabs.create({ url }));
}

/** @param {Event} event */
function lightEdges(event) {
  const node = targetOf(event, "svg.map [data-node]")?.dataset.node;
  const map = currentMap();
  map?.classList.toggle("tracing", Boolean(node));
  for (const edge of map?.querySelectorAll("[data-ends]") ?? [])
    edge.classList.toggle("lit", edge.matches(`[data-ends~="${node}"]`));
}

/** @param {(address: string) => void} go */
export function handleMap(go) {
  let travelled = 0;
  /** @type {{x: number, y: number} | null} */
  let grip = null;
  let clickTimer = 0;
  const on = document.addEventListener.bind(document);

  on("pointerdown", (event) => {
    grip = targetOf(event, "svg.map") && !event.button ? event : null;
    travelled = 0;
  });
  on("pointermove", (event) => {
    if (!grip || !event.buttons) return;
    travelled += Math.hypot(event.x - grip.x, event.y - grip.y);
    pan(event.x - grip.x, event.y - grip.y);
    grip = event;
  });
  on("dragstart", (event) => targetOf(event, "svg.map") && event.preventDefault());
  const onWheel = (/** @type {WheelEvent} */ event) => {
    const map = targetOf(event, "svg.map");
    // A map in the middle of a longer view must not catch the scrolling.
    if (!map || !(event.ctrlKey || map.closest(".whole"))) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 500), ...fromMiddle(map, event));
  };
  on("wheel", onWheel, { passive: false });
  const onClick = (/** @type {MouseEvent} */ event) => {
    const link = targetOf(event, "svg.map a");
    if (!link || !event.detail || !isPlainClick(event)) return;
    event.preventDefault();
    clearTimeout(clickTimer);
    if (travelled > DRAG_PX) return;
    if (event.detail > 1 && link.dataset.url) return openNode(event);
    clickTimer = setTimeout(go, link.dataset.url ? DOUBLE_CLICK_MS : 0, link.getAttribute("href"));
  };
  on("click", onClick, { capture: true });
  on("keydown", (event) => {
    if (!targetOf(event, "svg.map") || event.altKey || event.ctrlKey || event.metaKey) return;
    const [right, down] = PANS[event.key] ?? [];
    if (event.key === "o") openNode(event);
    else if (right === undefined || down === undefined) return;
    else pan(right * KEY_PAN_PX, down * KEY_PAN_PX);
    event.preventDefault();
  });
  on("pointerover", lightEdges);
  on("focusin", (event) => {
    lightEdges(event);
    const [map, node] = [currentMap(), targetOf(event, "svg.map a:focus-visible")];
    if (!map || !node) return;
    const [dx, dy] = fromMiddle(map, node.getBoundingClientRect());
    if (Math.abs(dx) > map.clientWidth / 2 || Math.abs(dy) > map.clientHeight / 2) pan(-dx, -dy);
  });
  addEventListener("resize", () => (fit(LEAST_FIRST_SCALE), paintMap()));
  handleActions({
    enlarge: () => zoom(ZOOM_STEP),
    shrink: () => zoom(1 / ZOOM_STEP),
    fit: () => (fit(0), paintMap()),
  });
}
