// A level of tiles. It is plain memory of JavaScript's, so there is nothing to free.
import { ask, askAbout, repliedLevel, repliedNumbers, repliedPicture } from "./wasm.js";

/** @import { Layout, Look, Mark, Picture, Point } from "./types.js" */

/** The values in `Level.tiles`. */
export const Tile = Object.freeze({
  wall: 0, floor: 1, corridor: 2, door: 3, hole: 4,
  water: 5, shallows: 6, lava: 7, bridge: 8, plants: 9, secretDoor: 10,
});

/** @param {Point} point */
const spelled = ({ x, y }) => `${x},${y}`;

/** @returns {Point[]} */
function repliedPoints() {
  const numbers = repliedNumbers();
  return Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
}

/** @param {Uint8Array} bytes @param {number} at */
const int32At = (bytes, at) => bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);

export class Level {
  #packed;
  #notes;
  /** @type {Layout | null | undefined} */
  #layout;
  /** @type {Record<string, string> | undefined} */
  #properties;

  /**
   * Levels come from `generate`, a `Plan` or `fromJson`.
   * @param {import("./wasm.js").Packed} packed @param {() => string} notes
   */
  constructor(packed, notes) {
    this.#packed = packed;
    this.#notes = notes;
    /** @readonly */
    this.width = int32At(packed.rest, 0);
    /** @readonly */
    this.height = int32At(packed.rest, 4);
    /** Row by row from the top. Every method sees what you write here. @readonly */
    this.tiles = packed.tiles;
  }

  /** Loads what `toJson` saved, in any language and any release. @param {string} text */
  static fromJson(text) {
    const notes = askAbout("load", text);
    return new Level(repliedLevel(), () => notes);
  }

  /** Null for a window on an endless world. @returns {Readonly<Layout> | null} */
  get layout() {
    return (this.#layout ??= JSON.parse(ask("write", { format: "json" }, this.#packed)).layout);
  }

  /** How it was made. JSON and Tiled maps store these, and any that you add. @returns {Record<string, string>} */
  get properties() {
    return (this.#properties ??= JSON.parse(this.#notes()));
  }

  /** Off the map all is wall. @param {number} x @param {number} y */
  at(x, y) {
    return (x >= 0 && x < this.width && this.tiles[y * this.width + x]) || Tile.wall;
  }

  /** The shortest four-way walk, with both ends; empty if there is none. It passes locks. @param {Point} from @param {Point} to */
  findPath(from, to) {
    ask("path", { from: spelled(from), to: spelled(to) }, this.#packed);
    return repliedPoints();
  }

  /** The walk from the start to the goal, by way of the keys that it needs. */
  solution() {
    ask("solution", {}, this.#packed);
    return repliedPoints();
  }

  /** The steps to each tile, in the order of `tiles`; -1 where there is no way. @param {Point} from */
  distances(from) {
    ask("distances", { from: spelled(from) }, this.#packed);
    return repliedNumbers();
  }

  /** The tiles that are seen from a point. @param {Point} from @param {number} radius */
  fieldOfView(from, radius) {
    ask("sight", { from: spelled(from), radius }, this.#packed);
    return repliedPoints();
  }

  /** What `delvekit stats` prints, such as `dead_ends` and `loops`. @returns {Record<string, number>} */
  figures() {
    return JSON.parse(ask("figures", {}, this.#packed));
  }

  /** The start, the exit, locks, keys and markers as one list. @param {Pick<Look, "palette">} [look] @returns {Mark[]} */
  marks(look) {
    return JSON.parse(ask("marks", { look }, this.#packed));
  }

  /** @param {Look} [look] @returns {Picture} */
  draw(look) {
    return repliedPicture(ask("draw", { look }, this.#packed));
  }

  /** @param {Look} [look] */
  toSvg(look) {
    return ask("write", { format: "svg", look }, this.#packed);
  }

  toText() {
    return ask("write", { format: "txt" }, this.#packed);
  }

  toJson() {
    return this.#save("json");
  }

  /** A Tiled map. It draws with the pictures from `tileset`. */
  toTmx() {
    return this.#save("tmx");
  }

  toTmj() {
    return this.#save("tmj");
  }

  /** @param {string} format */
  #save(format) {
    return ask("write", { format, properties: this.properties }, this.#packed);
  }
}
