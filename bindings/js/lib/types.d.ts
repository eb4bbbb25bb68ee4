// The plain data that the package takes and gives.

export interface Point { x: number; y: number }
export interface Rect extends Point { width: number; height: number }
export type Size = readonly [width: number, height: number];

/** A whole number from 0 to 2^64 - 1, or a word. */
export type Seed = number | bigint | string;

/** A plan as an object or as JSON, or one generator, such as "bsp" or "bsp min_room=5". */
export type PlanSource = string | object;

/** The rectangle is all floor. A room of another shape also has an `extent`, and perhaps `parts`. */
export interface Room extends Rect { role?: string; extent?: Rect; parts?: Rect[] }

export interface Door extends Point {
  /** How its wall runs. */
  orientation: "horizontal" | "vertical";
  /** To the north or west, then the other; null for a corridor. */
  rooms: [number | null, number | null];
  passage: number;
  secret?: true;
}

/** The `layout` of a level's JSON file. */
export interface Layout {
  start: Point;
  entrance: Point | null;
  exit: Point | null;
  rooms: Room[];
  doors: Door[];
  links: { from: number; to: number; passage: number }[];
  partitions: (Rect & { first_child: number | null; room: number | null })[];
  /** A kind of -1 is for small keys. The tiles of a wide lock share a group. */
  locks: (Point & { kind: number; group?: number })[];
  keys: (Point & { kind: number })[];
  shortcuts?: (Point & { opens_from: "north" | "east" | "south" | "west"; group?: number })[];
  markers: (Point & { name: string })[];
  kept: Rect[];
  outside: Rect[];
  prefabs?: (Rect & { pinned: boolean; name?: string; turns?: number; mirrored?: true; room?: number })[];
  structure?: { kind: "maze" | "cave" | "rooms"; passage: number; wall: number; loops: boolean };
}

/** A point of the layout, with the colour that pictures give it. */
export interface Mark extends Point {
  type: "start" | "entrance" | "exit" | "lock" | "key" | "shortcut" | "marker";
  /** A marker's name, the side that a shortcut opens from, or else the type. */
  name: string;
  /** Of a lock or a key. */
  kind: number | null;
  color: string;
}

export type PaletteName = "dusk" | "paper" | "blueprint" | "moss";
export type Coloring = "tile" | "room" | "role" | "region" | "distance" | "order";

export interface MazeLook {
  /** Pixels a tile or a cell, from 1 to 1024. */
  scale?: number;
  palette?: PaletteName;
  solution?: boolean;
  page?: "none" | "a4" | "letter";
  /** Of an SVG. */
  title?: string;
}

export interface Look extends MazeLook {
  walls?: "block" | "thin";
  /** "order" is for a level from `Plan.watch`. */
  colorBy?: Coloring;
  /** Whether to draw the marks. By default they are drawn. */
  spots?: boolean;
  /** Whether to draw the room graph. */
  graph?: boolean;
}

/** RGBA, as `new ImageData(data, width, height)` takes it. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
  /** Where each column of tiles begins, and the last ends. Not for a maze, nor on a page. */
  columns?: number[];
  rows?: number[];
}

export type Position = [x: number, y: number, floor: number];

export interface Cell {
  address: [column: number, row: number, floor: number];
  center: Position;
  corners: Position[];
  neighbours: number[];
  /** The neighbours that no wall parts it from. */
  passages: number[];
}

/** An arc about the middle has a radius, and a sweep in radians clockwise. */
export interface Wall { from: Position; to: Position; radius?: number; sweep?: number }

export interface OptionInfo {
  name: string;
  help: string;
  /** "other" is for what no single field can give, such as a list. */
  kind: "flag" | "whole" | "fraction" | "choice" | "point" | "other";
  /** The range that is usually useful. */
  least: number;
  most: number;
  choices: string[];
  /** Its default; null if the algorithm chooses. */
  usual: unknown;
}

export interface StepInfo {
  /** As a plan names it. */
  type: string;
  title: string;
  family: "maze" | "dungeon" | "pass" | "design" | "topology";
  summary: string;
  options: OptionInfo[];
}

export interface Catalog {
  steps: StepInfo[];
  /** The name of each kind of tile. */
  tiles: string[];
  walkable: boolean[];
  colorings: Coloring[];
  /** The CSS colour of each kind of tile. */
  palettes: Record<PaletteName, string[]>;
}
