// A plan: any generator that the library can make, with its passes, mask, floors or topology.
import { Level } from "./level.js";
import { Maze } from "./maze.js";
import { ask, DelvekitError, make, repliedLevel, stringify } from "./wasm.js";

/** @import { PlanSource, Rect, Seed, Size } from "./types.js" */

/**
 * @typedef {object} Reading
 * @property {number} slot
 * @property {string} json
 * @property {Size[]} sizes
 * @property {number} floors
 * @property {string | null} seed
 * @property {[string, string] | null} corner
 * @property {boolean} hasTopology
 */

/** @typedef {{ seed?: Seed, floor?: number }} Choice Both are 0 by default, unless the plan states a seed. */

// The library keeps this many plans. One that has been dropped is read again when it is next used.
const slots = 32;
/** @type {Map<string, Reading>} */
const readings = new Map();

/** @param {PlanSource} source */
function textOf(source) {
  if (typeof source !== "string") return stringify(source ?? null);
  return /^\s*[{/]/.test(source) ? source : stringify({ generator: source });
}

/** @param {Size} size */
const spelled = (size) => (Array.isArray(size) ? size.join("x") : String(size));

/** A misspelt option would otherwise give another level, silently. @param {object} others */
function refuse(others) {
  for (const name in others) {
    throw new DelvekitError(`there is no option '${name}' here; a generator's own go in the plan`);
  }
}

/** The number that a seed stands for. @param {Seed} seed */
export function seedOf(seed) {
  if (typeof seed === "number" && Number.isSafeInteger(seed) && seed >= 0) return BigInt(seed);
  if (typeof seed !== "string" && typeof seed !== "bigint") {
    throw new DelvekitError(`seed is ${seed}; it must be a whole number from 0, a BigInt if it is 2^53 or more, or a word`);
  }
  return BigInt(ask("seed", { seed: String(seed) }));
}

export class Plan {
  #text;
  #size;
  #key;

  /**
   * Throws what is wrong with the plan, with its place.
   * @param {PlanSource | Plan} source @param {{ size?: Size }} [options] The size stands in for the plan's.
   */
  constructor(source, { size, ...others } = {}) {
    refuse(others);
    this.#text = source instanceof Plan ? source.toJson() : textOf(source);
    this.#size = size === undefined ? undefined : spelled(size);
    this.#key = `${this.#size} ${this.#text}`;
    this.#read();
  }

  #read() {
    const known = readings.get(this.#key);
    if (known) return known;
    const [oldest] = readings.size < slots ? [] : readings;
    const slot = oldest?.[1].slot ?? readings.size;
    /** @type {Reading} */
    const reading = { slot, ...JSON.parse(ask("read_plan", { slot, text: this.#text, size: this.#size })) };
    if (oldest) readings.delete(oldest[0]);
    readings.set(this.#key, reading);
    return reading;
  }

  /** @param {Choice} choice */
  #choose({ seed = this.seed ?? 0, floor = 0, ...others }) {
    refuse(others);
    if (floor !== (floor | 0)) throw new DelvekitError(`floor is ${floor}; it must be a whole number`);
    return { seed: seedOf(seed), floor };
  }

  /** @param {string} command @param {object} request */
  #ask(command, request) {
    return ask(command, { slot: this.#read().slot, ...request });
  }

  /** The one that it states. */
  get seed() {
    const { seed } = this.#read();
    return seed === null ? null : BigInt(seed);
  }

  /** How many it has; 0 if it is one level. */
  get floors() {
    return this.#read().floors;
  }

  /** The top left tile of its window, if it is an endless world. */
  get corner() {
    const { corner } = this.#read();
    return corner && { x: BigInt(corner[0]), y: BigInt(corner[1]) };
  }

  /** Whether it is for `maze`, and not for `generate`. */
  get hasTopology() {
    return this.#read().hasTopology;
  }

  /** The last floor stands for all below it. @returns {Size} */
  size(floor = 0) {
    const { sizes } = this.#read();
    const [width, height] = sizes[floor] ?? sizes[sizes.length - 1];
    return [width, height];
  }

  /** Its level, a floor of its stack, or the window at its corner. @param {Choice} [options] */
  generate(options = {}) {
    const choice = this.#choose(options);
    return new Level(make(this.#read().slot, choice.seed, choice.floor), () => this.#ask("notes", choice));
  }

  /**
   * Any window on its endless world. (x, y) is the top left tile.
   * @param {{ x: number | bigint, y: number | bigint, size?: Size, seed?: Seed }} options
   */
  window({ x, y, size = this.size(), ...options }) {
    const choice = this.#choose(options);
    this.#ask("window", { ...choice, x: String(x), y: String(y), size: spelled(size) });
    const notes = () => stringify({ ...JSON.parse(this.#ask("notes", choice)), endless: `${x},${y}` });
    return new Level(repliedLevel(), notes);
  }

  /** The maze on its topology. @param {{ seed?: Seed }} [options] */
  maze(options = {}) {
    const choice = this.#choose(options);
    return new Maze((format, look) => this.#ask("maze", { ...choice, format, look }));
  }

  /**
   * The level after some steps of its making, or by default all; only then has it a layout.
   * `outlines` are the areas that the last step was about, and `partition` all that Bsp has split.
   * @param {{ seed?: Seed, step?: number }} [options]
   * @returns {{ level: Level, step: number, steps: number, phase: string, outlines: Rect[], partition: Rect[] }}
   */
  watch({ step = Infinity, ...options } = {}) {
    const choice = this.#choose(options);
    const growth = JSON.parse(this.#ask("watch", { ...choice, step: Math.min(step, 2 ** 31 - 1) }));
    return { ...growth, level: new Level(repliedLevel(), () => this.#ask("notes", choice)) };
  }

  /** In one spelling, with no option that is at its default. */
  toJson() {
    return this.#read().json;
  }

  /** The C++ that makes the same level. @param {Choice} [options] */
  toCpp(options = {}) {
    return this.#ask("cpp", this.#choose(options));
  }
}
