// All the work of the page, off its thread. Each request carries the settings that it is about, so
// the page may end this worker at any time and start another.
import { catalog, generate, isWalkable, Plan, seedOf, tileset } from "./lib/index.js";
import { longestSide, longestWatchedSide } from "./settings.js";

const sightRadius = 40;
const known = catalog();
let last = null;

/** The level or the maze of these settings. `shown` is the level that pictures draw. */
function subjectOf({ plan: source, seed, floor, thin }) {
  const key = JSON.stringify([source, seed, floor, thin]);
  if (last?.key === key) return last;
  const plan = new Plan(source.pass?.length === 0 ? { ...source, pass: undefined } : source);
  const choice = { seed: plan.seed ?? seedOf(seed), floor: Math.max(0, Math.min(floor, plan.floors - 1)) };
  if (plan.hasTopology) return (last = { key, plan, choice, maze: plan.maze(choice) });

  const [width, height] = plan.size(choice.floor);
  if (Math.max(width, height) > longestSide) {
    throw new Error(`size: it is ${width}x${height}; it must be at most ${longestSide} a side in the playground`);
  }
  const level = plan.generate(choice);
  let [shown, origin] = [level, plan.corner];
  if (thin && origin) {
    // Thin walls are the even rows and columns of a picture, so it begins and ends on those of the world.
    const [left, up] = [origin.x & 1n, origin.y & 1n];
    origin = { x: origin.x - left, y: origin.y - up };
    shown = plan.window({ ...choice, ...origin, size: [(width + Number(left)) | 1, (height + Number(up)) | 1] });
  }
  const watchable = !origin && !plan.floors && Math.max(width, height) <= longestWatchedSide;
  return (last = { key, plan, choice, level, shown, origin, watchable });
}

/** Other colourings would change as a window moves, or need what this level lacks. */
function coloringsOf({ maze, origin, watchable }) {
  return maze || origin ? ["tile"] : known.colorings.filter((name) => name !== "order" || watchable);
}

const hasRooms = ({ level }) => level?.layout?.rooms.length > 0;

/**
 * What to draw, and how. A setting that does not suit the level gives way.
 * @returns {{ drawn: any, look: import("./lib/types.js").Look }}
 */
function sceneOf(settings) {
  const subject = subjectOf(settings);
  const { palette, solution } = settings;
  if (subject.maze) return { drawn: subject.maze, look: { palette, solution } };
  const colorBy = coloringsOf(subject).includes(settings.coloring) ? settings.coloring : "tile";
  const walls = settings.thin ? "thin" : "block";
  const isDesigned = /"(flow|cyclic)"/.test(subject.plan.toJson());
  const graph = (settings.graph ?? isDesigned) && hasRooms(subject);
  return {
    drawn: colorBy === "order" ? subject.plan.watch(subject.choice).level : subject.shown,
    look: { palette, colorBy, walls, graph, solution: solution && !subject.origin },
  };
}

/** The width and height of its picture, at one pixel a tile or a cell. */
function spanOf(subject) {
  if (!subject.maze) return [subject.shown.width, subject.shown.height];
  const { width, height } = (subject.sketch ??= subject.maze.draw({ scale: 4 }));
  return [width / 4, height / 4];
}

function figuresOf({ maze, level, origin }) {
  if (maze) return { cells: maze.count, steps: maze.solution.length - 1 };
  const figures = level.figures();
  // A window has no goal, and its edge cuts loops and makes dead ends.
  return origin ? { open_tiles: figures.open_tiles } : { ...figures, steps: level.solution().length - 1 };
}

function openTileNearMiddle({ width, height, tiles }) {
  let [best, least] = [null, Infinity];
  tiles.forEach((tile, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    const away = Math.abs(x - (width >> 1)) + Math.abs(y - (height >> 1));
    if (away < least && isWalkable(tile)) [best, least] = [{ x, y }, away];
  });
  return best;
}

const imageOf = ({ data, width, height }) => createImageBitmap(new ImageData(data, width, height));

async function pngOf(picture) {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("bitmaprenderer").transferFromImageBitmap(await imageOf(picture));
  return canvas.convertToBlob();
}

const commands = {
  catalog: () => known,

  async thumbnail(plan, scale) {
    return { image: await imageOf(generate(plan, { seed: 3 }).draw({ scale, spots: false })) };
  },

  /** All that the page says about a level. Its `settings` are in the library's spelling. */
  make(given) {
    for (const [name, value, choices] of [
      ["color-by", given.coloring, known.colorings], ["palette", given.palette, Object.keys(known.palettes)],
    ]) {
      if (!choices.includes(value)) throw new Error(`${name} is '${value}'; it must be one of ${choices.join(", ")}`);
    }
    const subject = subjectOf(given);
    const { plan, choice, level } = subject;
    const spelled = JSON.parse(plan.toJson());
    delete spelled.seed; // the page has a field for it
    const settings = { ...given, plan: spelled, seed: String(plan.seed ?? given.seed), floor: choice.floor };
    subject.key = JSON.stringify([spelled, settings.seed, settings.floor, settings.thin]);
    const bare = plan.seed === null ? plan : new Plan(spelled);
    return {
      settings,
      json: bare.toJson(),
      cpp: bare.toCpp(choice),
      seed: choice.seed,
      floors: plan.floors,
      size: plan.size(choice.floor),
      span: spanOf(subject),
      isMaze: plan.hasTopology,
      corner: plan.corner,
      origin: subject.origin,
      watchable: subject.watchable,
      hasRooms: hasRooms(subject),
      colorings: coloringsOf(subject),
      look: sceneOf(settings).look,
      figures: figuresOf(subject),
      marks: level?.marks({ palette: settings.palette }) ?? [],
      kinds: [...new Set(level?.tiles)].sort((a, b) => a - b),
    };
  },

  steps(settings) {
    const { plan, choice } = subjectOf(settings);
    return plan.watch(choice).steps;
  },

  /** The picture after so many steps of growth, or with null the finished one. */
  async frame(settings, scale, step) {
    const { plan, choice } = subjectOf(settings);
    let { drawn, look } = sceneOf(step === null ? settings : { ...settings, coloring: "tile" });
    const { level, ...growth } = step === null ? {} : plan.watch({ ...choice, step });
    if (level) {
      // So far it has no layout, and its start may still be rock.
      const colorBy = { distance: "order", order: "order", region: "region" }[settings.coloring] ?? "tile";
      [drawn, look] = [level, { ...look, colorBy, graph: false, solution: false }];
    }
    const { columns, rows, ...picture } = drawn.draw({ ...look, scale });
    return { image: await imageOf(picture), scale, columns, rows, growth: level && growth };
  },

  probe(settings, at, step) {
    const subject = subjectOf(settings);
    const level = step === null ? subject.shown : subject.plan.watch({ ...subject.choice, step }).level;
    const found = { at, tile: known.tiles[level.at(at.x, at.y)] };
    if (step !== null) return found;
    const holds = ({ x, y, width, height }) => at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
    const role = level.layout?.rooms.find((room) => (room.parts ?? [room.extent ?? room]).some(holds))?.role;
    if (!isWalkable(level.at(at.x, at.y))) return { ...found, role };
    subject.from ??= level.layout?.start ?? openTileNearMiddle(level);
    return { ...found, role, path: level.findPath(subject.from, at), sight: level.fieldOfView(at, sightRadius) };
  },

  /** `pixels` is about how long a picture is to be. */
  async file(settings, format, pixels) {
    if (format === "tileset" || format === "terrain") {
      return pngOf(tileset({ palette: settings.palette, terrain: format === "terrain" }));
    }
    const subject = subjectOf(settings);
    const { drawn, look } = sceneOf(settings);
    const scale = Math.max(1, Math.min(1024, Math.round(pixels / Math.max(...spanOf(subject)))));
    if (format === "png") return pngOf(drawn.draw({ ...look, scale }));
    if (format === "svg") return new Blob([drawn.toSvg({ ...look, scale: Math.max(scale, 8) })], { type: "image/svg+xml" });
    const method = { txt: "toText", json: "toJson", tmx: "toTmx", tmj: "toTmj" }[format];
    return new Blob([(subject.maze ?? subject.level)[method]()]);
  },
};

onmessage = async ({ data: { id, command, args } }) => {
  try {
    const answer = await commands[command](...args);
    postMessage({ id, answer }, { transfer: answer.image ? [answer.image] : [] });
  } catch (error) {
    postMessage({ id, error: error.message });
  }
};
postMessage({ ready: true });
