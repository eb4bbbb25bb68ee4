// The start, the goal, locks and keys: their names, their shapes, and the legend.
import { byId, element, spaced } from "./dom.js";
import { catalog } from "./engine.js";

const [dark, light] = ["#14151f", "#ffffff"];

/** The library's shapes, as corners round the middle. The others are discs. */
const corners = {
  lock: [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]],
  key: [[0, -1.1], [1.1, 0], [0, 1.1], [-1.1, 0]],
  exit: [[-1, -0.9], [1, -0.9], [0, 1.1]],
};
corners.shortcut = corners.exit;

export function nameOf({ type, name, kind }) {
  if (kind !== null) return kind < 0 ? `small ${type}` : `${type} ${kind}`;
  return type === "marker" ? name : type;
}

/** With a light rim and a dark one, so that it shows on any colour. */
export function drawMark(pen, { type, name, color }, x, y, radius) {
  const shape = new Path2D();
  const turns = type === "shortcut" ? ["north", "east", "south", "west"].indexOf(name) : 0;
  const place = new DOMMatrix().translate(x, y).rotate(90 * turns).scale(radius);
  for (const [across, down] of corners[type] ?? []) shape.lineTo(across, down);
  if (!corners[type]) shape.arc(0, 0, 0.9, 0, 2 * Math.PI);
  shape.closePath();
  const placed = new Path2D();
  placed.addPath(shape, place);
  for (const [strokeStyle, share] of [[dark, 0.8], [light, 0.45]]) {
    Object.assign(pen, { strokeStyle, lineWidth: radius * Number(share), lineJoin: "round" });
    pen.stroke(placed);
  }
  pen.fillStyle = color;
  pen.fill(placed);
}

function entry(name, draw) {
  const swatch = element("canvas", { width: 36, height: 36 });
  draw(swatch.getContext("2d"));
  return element("li", {}, swatch, name);
}

export function showLegend({ marks, kinds, look }) {
  const named = new Map(marks.toReversed().map((mark) => [nameOf(mark), mark]));
  const tile = (kind) => entry(spaced(catalog.tiles[kind]), (pen) => {
    Object.assign(pen, { fillStyle: catalog.palettes[look.palette][kind], strokeStyle: "#a3a9bf", lineWidth: 2 });
    pen.fillRect(5, 5, 26, 26);
    pen.strokeRect(5, 5, 26, 26);
  });
  // Other colourings paint over all that can be walked on, but for doors.
  const isOwnColor = (kind) => look.colorBy === "tile" || /wall|door|hole|water|lava/.test(catalog.tiles[kind]);
  byId("legend").replaceChildren(
    ...[...named].map(([name, mark]) => entry(name, (pen) => drawMark(pen, mark, 18, 18, 11))),
    ...kinds.filter(isOwnColor).map(tile));
}
