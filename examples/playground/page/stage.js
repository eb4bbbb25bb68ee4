// The map. The library draws the level; this zooms and pans it, and probes the tile under the pointer.
import { moveCorner } from "./controls.js";
import { byId, clamp, paint, report, spaced } from "./dom.js";
import { ask, newest } from "./engine.js";
import { follow } from "./gestures.js";
import { nameOf } from "./marks.js";
import { drawOverlay } from "./overlay.js";

const stage = byId("stage");
const map = byId("map");
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const zoomKeys = { "+": 2, "=": 2, "-": 0.5, 0: 0 };
/** In pixels. A longer picture is stretched instead, since phones refuse a larger canvas. */
const longestPicture = 3072;
const largestTile = 96;

/** Sends "frame" when a picture is on show, with its growth, if any, as the detail. */
export const events = new EventTarget();

let wanted = null; // the level, the step and the scale that were last asked for
let shown = null; // the level and its frame
let zoom = 1;
let middle = [0.5, 0.5]; // of the stage, as shares of the picture
let cursor = null; // the tile being probed
let probe = null;

// The stage has no size while the level is printed.
const room = () => [stage.clientWidth, stage.clientHeight].map((side) => Math.max(1, side * devicePixelRatio));

/** The screen's pixels a tile, at which it all fits. A whole number keeps tiles even and sharp. */
function fitting({ span }) {
  const unit = Math.min(...room().map((side, axis) => side / span[axis]));
  return unit < 4 ? unit : Math.floor(unit);
}

/** Where the picture lies on the stage, in the screen's pixels. It leaves no gap that it could fill. */
function boxOf({ level, frame }) {
  const stretch = (fitting(level) * zoom) / frame.scale;
  const sides = [map.width * stretch, map.height * stretch];
  const [left, top] = room().map((side, axis) => {
    const half = Math.min(0.5, side / sides[axis] / 2);
    middle[axis] = clamp(middle[axis], half, 1 - half);
    return Math.round(side / 2 - middle[axis] * sides[axis]);
  });
  return { left, top, stretch, sides };
}

function place() {
  if (!shown) return;
  const box = boxOf(shown);
  map.style.transform = `scale(${1 / devicePixelRatio}) translate(${box.left}px, ${box.top}px) scale(${box.stretch})`;
  map.classList.toggle("smooth", box.stretch < 1 || shown.level.isMaze);
  stage.classList.toggle("movable", zoom > 1 || shown.level.corner !== null);
  byId("zoom-out").ariaDisabled = byId("zoom-fit").ariaDisabled = String(zoom === 1);
  drawOverlay({ ...shown, box, cursor, probe });
}

const askFrame = newest(async (isOutdated, { level, scale, step }) => {
  try {
    const frame = await ask("frame", level.settings, scale, step);
    const isNew = level !== shown?.level || step !== shown.step;
    paint(map, frame.image);
    shown = { level, frame, step };
    if (isNew) moveCursor(cursor, true);
    place();
    events.dispatchEvent(new CustomEvent("frame", { detail: frame.growth }));
  } catch (error) {
    if (!isOutdated()) report(error.message);
  }
});

function refresh(level = wanted.level, step = wanted.step) {
  const scale = Math.max(1, Math.min(Math.ceil(fitting(level) * zoom), 256, Math.floor(longestPicture / Math.max(...level.span))));
  if (level !== wanted?.level || step !== wanted.step || scale !== wanted.scale) askFrame((wanted = { level, step, scale }));
  place();
}

/** Shows a level after so many steps of its growth, or with null when it is finished. */
export function show(level, step) {
  if (String(level.size) !== String(wanted?.level.size) || level.isMaze !== wanted.level.isMaze) zoom = 1;
  stage.ariaLabel = level.isMaze ? "A maze" : `A ${level.size.join(" by ")} map`;
  byId("hint").textContent = level.isMaze ? "Scroll or pinch to zoom, and drag to pan."
    : level.corner ? "Drag to travel. Point at a tile for its path and sight."
    : "Point at a tile for its path and sight. Scroll or pinch to zoom.";
  refresh(level, step);
}

function describe({ at, tile, role, path, sight }) {
  const { marks, origin } = shown.level;
  const here = shown.step === null ? marks.filter(({ x, y }) => x === at.x && y === at.y).map(nameOf) : [];
  const place = origin ? [origin.x + BigInt(at.x), origin.y + BigInt(at.y)] : [at.x, at.y];
  const words = [...here, `${spaced(tile)} at ${place}`];
  if (role) words.push(`role: ${role}`);
  if (path) words.push(path.length > 0 ? `${path.length - 1} steps` : "no path in view", `sees ${sight.length}`);
  return words.join(" · ");
}

const askProbe = newest(async (_, { level, step }, at) => {
  const found = await ask("probe", level.settings, at, step);
  if (!cursor || level !== shown.level) return;
  byId("probe").textContent = describe(found);
  // The last path stays while the pointer crosses a wall.
  if (found.path) probe = found;
  place();
});

function moveCursor(to, isNewPicture = false) {
  if (!isNewPicture && to?.x === cursor?.x && to?.y === cursor?.y) return;
  const { columns = [], rows = [] } = shown.frame;
  cursor = to && to.x < columns.length - 1 && to.y < rows.length - 1 ? to : null;
  if (!cursor || isNewPicture) probe = null;
  if (cursor) askProbe(shown, cursor);
  else byId("probe").textContent = "";
  place();
}

function tileUnder(point) {
  const box = map.getBoundingClientRect();
  const { columns = [], rows = [] } = shown.frame;
  const x = columns.findIndex((edge) => edge > ((point.x - box.left) * map.width) / box.width) - 1;
  const y = rows.findIndex((edge) => edge > ((point.y - box.top) * map.height) / box.height) - 1;
  return x < 0 || y < 0 ? null : { x, y };
}

/** What lies under the point stays there. */
function zoomBy(factor, point = undefined) {
  if (!shown) return false;
  const before = zoom;
  const { sides } = boxOf(shown);
  zoom = Math.max(1, Math.min(zoom * factor, (largestTile * devicePixelRatio) / fitting(shown.level)));
  const { x, y, width, height } = stage.getBoundingClientRect();
  const away = point ? [point.x - x - width / 2, point.y - y - height / 2] : [0, 0];
  middle = middle.map((share, axis) => share + ((away[axis] * devicePixelRatio) / sides[axis]) * (1 - before / zoom));
  refresh();
  return zoom !== before;
}

/** Moves the window on an endless world by so many tiles from a corner. */
function travel({ x, y }, by, cause) {
  // With thin walls a picture moves by a cell, which is two tiles.
  const stride = shown.level.settings.thin ? 2 : 1;
  const [across, down] = by.map((tiles) => BigInt(Math.round(tiles / stride) * stride));
  if (cause.went === `${across},${down}`) return;
  cause.went = `${across},${down}`;
  moveCorner(x + across, y + down, cause);
}

function drag(by, grip) {
  if (!shown) return;
  const { level } = shown;
  if (level.corner) {
    const tile = (fitting(level) * zoom) / devicePixelRatio;
    return travel((grip.corner ??= level.corner), [-grip.x / tile, -grip.y / tile], grip);
  }
  const { sides } = boxOf(shown);
  middle = [by.x, by.y].map((pixels, axis) => middle[axis] - (pixels * devicePixelRatio) / sides[axis]);
  place();
}

function pressArrow([across, down], isLong) {
  const { corner, isMaze, span } = wanted.level;
  if (isMaze) return drag({ x: -60 * across, y: -60 * down }, {});
  const stride = isLong ? 8 : 1;
  if (isLong && corner) return travel(corner, [stride * across, stride * down], {});
  const [x, y] = (cursor ? [cursor.x + stride * across, cursor.y + stride * down] : middle.map((share, axis) => share * span[axis]))
    .map((n, axis) => clamp(Math.floor(n), 0, span[axis] - 1));
  middle = [(x + 0.5) / span[0], (y + 0.5) / span[1]];
  moveCursor({ x, y });
}

follow(stage, { point: (point) => shown && moveCursor(point && tileUnder(point)), drag, zoom: zoomBy });
stage.onblur = () => shown && moveCursor(null);
stage.onkeydown = (event) => {
  if (!shown || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") moveCursor(null);
  else if (event.key in zoomKeys) zoomBy(zoomKeys[event.key]);
  else if (event.key in arrows) pressArrow(arrows[event.key], event.shiftKey);
  else return;
  event.preventDefault();
};
byId("zoom-in").onclick = () => zoomBy(2);
byId("zoom-out").onclick = () => zoomBy(0.5);
byId("zoom-fit").onclick = () => zoomBy(0);
new ResizeObserver(() => wanted && refresh()).observe(stage);
