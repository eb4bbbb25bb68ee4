// What the page draws over the library's picture: marks, the areas of growth, and the probe.
import { byId } from "./dom.js";
import { drawMark } from "./marks.js";

const canvas = byId("overlay");
const pen = canvas.getContext("2d");

/** A bright line with a dark rim, which shows on every palette. */
function stroke(shape, color, width) {
  for (const [strokeStyle, lineWidth] of [["#14151f", width + 2], [color, width]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineJoin: "round", lineCap: "round" });
    pen.stroke(shape);
  }
}

/** `box` is where the frame's picture lies on the stage, in the screen's pixels. */
export function drawOverlay({ level, frame, box, cursor, probe }) {
  const stage = byId("stage");
  canvas.width = Math.round(stage.clientWidth * devicePixelRatio);
  canvas.height = Math.round(stage.clientHeight * devicePixelRatio);
  const { columns, rows, growth } = frame;
  if (!columns) return;

  const unit = frame.scale * box.stretch;
  const pixelsOf = ({ x, y, width = 1, height = 1 }) => [
    box.left + columns[x] * box.stretch, box.top + rows[y] * box.stretch,
    (columns[x + width] - columns[x]) * box.stretch, (rows[y + height] - rows[y]) * box.stretch,
  ];
  const middleOf = (tile) => {
    const [x, y, width, height] = pixelsOf(tile);
    return { x: x + width / 2, y: y + height / 2 };
  };
  const outline = (areas) => {
    const shape = new Path2D();
    for (const [x, y, width, height] of areas.map(pixelsOf)) shape.rect(x, y, width, height);
    return shape;
  };

  if (probe?.path) {
    // Only what is seen changes colour, or the map would flash as the pointer crosses walls.
    pen.fillStyle = "#ffd23f70";
    pen.fill(outline(probe.sight));
    const line = new Path2D();
    for (const { x, y } of probe.path.map(middleOf)) line.lineTo(x, y);
    stroke(line, "#ffffff", Math.max(1, unit / 4));
  }
  if (growth) {
    stroke(outline(growth.partition), "#8791e8", Math.max(1, unit / 8));
    stroke(outline(growth.outlines), "#5ccfc9", Math.max(1, unit / 5));
  }
  for (const mark of growth ? [] : level.marks) {
    const { x, y } = middleOf(mark);
    drawMark(pen, mark, x, y, Math.max(0.5 * unit, 3.5 * devicePixelRatio));
  }
  if (cursor) stroke(outline([cursor]), "#5ccfc9", Math.max(1, unit / 5));
}
