// A maze on a topology, which has cells and no tiles.
import { repliedPicture } from "./wasm.js";

/** @import { Cell, MazeLook, Picture, Wall } from "./types.js" */

export class Maze {
  #ask;
  /** @type {{ cells: Cell[], walls: Wall[] } | undefined} */
  #whole;

  /** Mazes come from `Plan.maze`. @param {(format: string, look?: MazeLook) => string} ask */
  constructor(ask) {
    this.#ask = ask;
    const { topology, count, entrance, exit, solution } = JSON.parse(ask("summary"));
    /** @readonly @type {string} */
    this.topology = topology;
    /** How many cells it has. @readonly @type {number} */
    this.count = count;
    /** @readonly @type {number} */
    this.entrance = entrance;
    /** @readonly @type {number} */
    this.exit = exit;
    /** The cells from the entrance to the exit. @readonly @type {number[]} */
    this.solution = solution;
  }

  /** @returns {readonly Cell[]} */
  get cells() {
    return (this.#whole ??= JSON.parse(this.toJson())).cells;
  }

  /** @returns {readonly Wall[]} */
  get walls() {
    return (this.#whole ??= JSON.parse(this.toJson())).walls;
  }

  /** @param {MazeLook} [look] @returns {Picture} */
  draw(look) {
    return repliedPicture(this.#ask("pixels", look));
  }

  /** @param {MazeLook} [look] */
  toSvg(look) {
    return this.#ask("svg", look);
  }

  toJson() {
    return this.#ask("json");
  }
}
