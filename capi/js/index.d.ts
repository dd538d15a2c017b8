/** A cell, from 0 at the top left. */
export interface Cell {
  x: number;
  y: number;
  z: number;
}

/** A thing or a stamp, at its top left cell. */
export interface Placement extends Cell {
  name: string;
}

/** A byte for each cell, at the index x + width * (y + height * z). */
export interface Grid {
  cells: Uint8Array | readonly number[];
  width: number;
  height: number;
  /** 0 or missing for a flat grid. */
  depth?: number;
}

/** Text is as after the flag of `doline cave`. A mask or a stamp has 0 for floor, 1 for wall and 2 for free. */
export interface Settings {
  size?: number | readonly number[] | string;
  seed?: number | bigint;
  preset?: string;
  rule?: readonly number[] | string;
  stage?: string | readonly string[];
  fill?: number | string;
  steps?: number | "settle";
  max_steps?: number;
  max_period?: number;
  edge?: "wall" | "open" | "wrap";
  neighborhood?: "moore" | "von-neumann" | "hex";
  radius?: number;
  window?: readonly number[];
  chunk?: readonly number[];
  wall_share?: number;
  require_floor?: number;
  max_tries?: number;
  /** As "0:0.3,400:0.5". */
  fill_by_depth?: string;
  /** A grey picture: 0 is all wall, and 255 is all floor. */
  fill_map?: Grid;
  /** Your own cells, to start from in place of noise. A cave will do. */
  input?: Grid;
  mask?: Grid;
  /** Without `at`, the seed picks a free place. */
  stamp?: readonly (Grid & { name?: string; at?: readonly number[] })[];
  border?: number;
  min_region?: number;
  min_island?: number;
  keep_largest?: boolean;
  connect?: boolean;
  passage_width?: number;
  clearance?: number;
  connectivity?: 4 | 6 | 8 | 26;
  spawn?: boolean;
  /** How many of each thing to place, as `{ gold: 12 }`. */
  scatter?: Readonly<Record<string, number>>;
  outlines?: boolean;
  /** Also label the regions of floor. */
  regions?: boolean;
  /** Also pick each cell's tile, from a set of so many walls. */
  autotile?: 16 | 47;
}

/** Plain data, which needs no freeing. */
export interface Cave extends Grid {
  /** 1 is wall, and 0 is floor. */
  cells: Uint8Array;
  depth: number;
  seed: bigint;
  digest: string;
  /** With `spawn`, if there is any floor. */
  start: Cell | null;
  exit: Cell | null;
  /** Of a chunk: left, right, top and bottom. */
  doors: Cell[];
  objects: Placement[];
  stamps: Placement[];
  /** With `outlines`: closed polygons, each as x and y for every corner. */
  outlines: Float64Array[];
  /** With `regions`: 0 for wall, and the regions count from 1. */
  regions?: { count: number; labels: Int32Array };
  /** With `autotile`: each cell's tile from 0. Floor is 16 or 47. */
  tiles?: Uint8Array;
}

export interface Doline {
  readonly version: string;
  /** Takes the settings also as text: "size=80x50 connect". Throws an Error that says what is wrong. */
  cave(settings?: Settings | string): Cave;
}

/** Compiles the engine. Call it once. */
export function load(): Promise<Doline>;
