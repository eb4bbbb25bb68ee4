// The map. The library draws the level; this draws over it, and follows the pointer and the keys.
import { moveCorner } from "./controls.js";
import { byId, paint } from "./dom.js";
import * as engine from "./engine.js";

const stage = byId("stage");
const map = byId("map");
const overlay = byId("overlay");
const pen = overlay.getContext("2d");
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let level = null;
let scale = 1;
let edges = null; // where the columns and rows begin, in pixels
let outlines = [];
let cursor = null; // the tile being probed
let grip = null; // where a drag began

/** Shows the level that the engine has just made. */
export function show(made) {
  level = made;
  outlines = [];
  if (cursor && (cursor[0] >= level.width || cursor[1] >= level.height)) cursor = null;
  stage.classList.toggle("endless", level.corner !== null);
  stage.ariaLabel = `A ${level.width} by ${level.height} ${level.generator.title} map`;
  byId("hint").textContent = level.corner
    ? "Drag, or hold Shift with the arrow keys, to pan. Point at a tile for its path and sight."
    : "Point at a tile, or use the arrow keys, for its path from the start and what it sees.";
  fit();
}

/** Shows how far the level has grown, and the areas that the generator is thinking about. */
export function showGrowth(areas) {
  outlines = areas;
  paint(map, engine.draw(scale));
  drawOverlay();
}

// The scale is a whole number of the screen's pixels, so that tiles are even and sharp.
function fit() {
  const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) => side * devicePixelRatio);
  scale = Math.max(1, Math.min(64, Math.floor(Math.min(width / level.width, height / level.height))));
  edges = engine.edges(scale);
  overlay.width = edges.columns.at(-1);
  overlay.height = edges.rows.at(-1);
  const zoom = Math.min(1, width / overlay.width, height / overlay.height);
  for (const canvas of [map, overlay]) {
    canvas.style.width = `${(overlay.width * zoom) / devicePixelRatio}px`;
    canvas.classList.toggle("shrunk", zoom < 1);
  }
  showGrowth(outlines);
}

function pixelsOf([x, y, width = 1, height = 1]) {
  const [left, top] = [edges.columns[x], edges.rows[y]];
  return [left, top, edges.columns[x + width] - left, edges.rows[y + height] - top];
}

/** A bright line with a dark rim, which shows on every palette. */
function stroke(shape, color, width) {
  for (const [strokeStyle, lineWidth] of [["#14151f", width + 2], [color, width]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineJoin: "round", lineCap: "round" });
    pen.stroke(shape);
  }
}

function drawOverlay() {
  pen.clearRect(0, 0, overlay.width, overlay.height);
  const boxes = new Path2D();
  for (const area of outlines) boxes.rect(...pixelsOf(area));
  byId("probe").textContent = "";
  if (cursor) {
    drawProbe(engine.probe(...cursor));
    boxes.rect(...pixelsOf(cursor));
  }
  stroke(boxes, "#5ccfc9", Math.max(1, scale / 5));
}

function drawProbe({ tile, role, path, sight }) {
  const at = cursor.map((n, axis) => BigInt(n) + BigInt(level.corner?.[axis] ?? 0));
  const words = [`${tile.replace("_", " ")} at ${at}`];
  if (role) words.push(`role: ${role}`);
  if (sight.length > 0) {
    pen.fillStyle = "#0e0f1780";
    pen.fillRect(0, 0, overlay.width, overlay.height);
    pen.fillStyle = "#ffe9a030";
    for (const seen of sight.map(pixelsOf)) {
      pen.clearRect(...seen);
      pen.fillRect(...seen);
    }
    const line = new Path2D();
    for (const [x, y, width, height] of path.map(pixelsOf)) line.lineTo(x + width / 2, y + height / 2);
    stroke(line, "#ffffff", Math.max(1, scale / 4));
    words.push(path.length > 0 ? `${path.length - 1} steps` : "no path in view", `sees ${sight.length}`);
  }
  byId("probe").textContent = words.join(" · ");
}

function moveCursor(to) {
  if (String(to) === String(cursor)) return;
  cursor = to;
  drawOverlay();
}

function tileUnder({ clientX, clientY }) {
  const box = map.getBoundingClientRect();
  const zoom = map.width / box.width;
  const x = edges.columns.findIndex((edge) => edge > (clientX - box.left) * zoom) - 1;
  const y = edges.rows.findIndex((edge) => edge > (clientY - box.top) * zoom) - 1;
  return x < 0 || y < 0 ? null : [x, y];
}

function pan(from, by) {
  // Thin walls are the even rows and columns of the window, so it moves by two at a time.
  const stride = level.thin ? 2 : 1;
  const corner = from.map((n, axis) => BigInt(n) + BigInt(Math.round(by[axis] / stride) * stride));
  if (String(corner) !== String(level.corner)) moveCorner(...corner);
}

stage.onpointerdown = (event) => {
  if (!level) return;
  moveCursor(tileUnder(event));
  if (!level.corner || event.button !== 0) return;
  grip = { corner: level.corner, x: event.clientX, y: event.clientY };
  stage.setPointerCapture(event.pointerId);
};
stage.onpointermove = (event) => {
  if (!level) return;
  if (!grip) return moveCursor(tileUnder(event));
  const tile = map.clientWidth / level.width;
  moveCursor(null);
  pan(grip.corner, [(grip.x - event.clientX) / tile, (grip.y - event.clientY) / tile]);
};
stage.onlostpointercapture = () => (grip = null);
stage.onpointerleave = (event) => event.pointerType === "mouse" && moveCursor(null);
stage.onblur = () => moveCursor(null);
stage.onkeydown = (event) => {
  if (event.key === "Escape") moveCursor(null);
  const way = arrows[event.key];
  if (!way || !level || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.shiftKey && level.corner) return pan(level.corner, way.map((n) => 8 * n));
  const size = [level.width, level.height];
  const next = (n, axis) => Math.max(0, Math.min(size[axis] - 1, n + way[axis] * (event.shiftKey ? 8 : 1)));
  moveCursor(cursor ? cursor.map(next) : size.map((side) => side >> 1));
};
new ResizeObserver(() => level && fit()).observe(stage);
