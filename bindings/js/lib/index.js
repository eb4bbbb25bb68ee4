// delvekit for Node and browsers. docs/javascript.md is the manual.
import { Plan } from "./plan.js";
import { ask, repliedPicture } from "./wasm.js";

export { Level, Tile } from "./level.js";
export { Maze } from "./maze.js";
export { Plan, seedOf } from "./plan.js";
export { DelvekitError } from "./wasm.js";

/** @import { Catalog, PaletteName, PlanSource, Seed, Size } from "./types.js" */

/**
 * A level, from a generator's name or a plan.
 * @param {PlanSource | Plan} plan @param {{ size?: Size, seed?: Seed, floor?: number }} [options]
 */
export function generate(plan, { size, ...choice } = {}) {
  return (plan instanceof Plan && size === undefined ? plan : new Plan(plan, { size })).generate(choice);
}

/** Every generator, pass and topology with its options, for a tool of your own. @returns {Catalog} */
export function catalog() {
  return JSON.parse(ask("catalog"));
}

const { walkable } = catalog();

/** Whether a value of `Level.tiles` can be stood on. @param {number} tile */
export const isWalkable = (tile) => walkable[tile] ?? false;

/**
 * The picture that Tiled maps know as delvekit-tiles.png, or with `terrain` as delvekit-terrain.png.
 * @param {{ palette?: PaletteName, terrain?: boolean }} [options]
 */
export function tileset({ terrain = false, ...look } = {}) {
  return repliedPicture(ask("tileset", { terrain, look }));
}
