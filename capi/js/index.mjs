// doline's C library for JavaScript. index.d.ts describes it.
import loadEngine from "./engine.mjs";

const ERROR_BYTES = 1024;
const GRID_BYTES = 20; // Of a doline_grid.

function quoted(text) {
  const quote = ["'", '"'].find((mark) => !text.includes(mark));
  if (!quote) throw new Error(`${text} has both kinds of quote; leave one out`);
  return quote + text + quote;
}

/** The settings as the library's text, and the grids that this names. */
function spelledOut(settings) {
  const words = [];
  const grids = [];
  const put = (name, value) => words.push(`${name}=${quoted(String(value))}`);
  const named = (grid, name) => (grids.push({ ...grid, name }), name);
  for (const [name, value] of Object.entries(settings)) {
    if (value === undefined || value === null) continue;
    if (name === "input" || name === "mask" || name === "fill_map") {
      put(name, named(value, name));
    } else if (name === "stamp") {
      for (const [i, room] of value.entries()) put(name, named(room, room.name ?? `stamp ${i}`) + (room.at ? `@${room.at}` : ""));
    } else if (name === "scatter") {
      for (const [thing, count] of Object.entries(value)) put(name, `${thing}:${count}`);
    } else if (name === "stage") {
      for (const stage of [value].flat()) put(name, stage);
    } else {
      put(name, Array.isArray(value) ? value.join(name === "size" ? "x" : ",") : value);
    }
  }
  return { text: words.join(" "), grids };
}

/** The engine's memory that one call uses. Its buffer is replaced whenever it grows, so no view of it is kept. */
class Borrowed {
  #engine;
  #pointers = [];

  constructor(engine) {
    this.#engine = engine;
  }

  allocate(bytes) {
    const pointer = this.#engine._malloc(Math.max(bytes, 1));
    if (!pointer) throw new Error("there is not enough memory; use a smaller size");
    this.#pointers.push(pointer);
    return pointer;
  }

  copyIn(bytes) {
    const pointer = this.allocate(bytes.length);
    this.#engine.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  text(text) {
    return this.copyIn(new TextEncoder().encode(`${text}\0`));
  }

  grids(grids) {
    const fields = grids.flatMap(({ name, cells, width, height, depth = 0 }) => {
      const count = width * height * (depth || 1);
      if (cells?.length !== count) throw new Error(`${name} has ${cells?.length} cells, but its size needs ${count}`);
      return [this.text(name), this.copyIn(cells), width, height, depth];
    });
    return this.copyIn(new Uint8Array(Int32Array.from(fields).buffer, 0, GRID_BYTES * grids.length));
  }

  copyOut(Type, pointer, count) {
    return new Type(this.#engine.HEAPU8.buffer, pointer, count).slice();
  }

  free() {
    for (const pointer of this.#pointers) this.#engine._free(pointer);
  }
}

/** Calls `next` with 0, 1, 2 and so on, until it gives null. */
function collect(next) {
  const all = [];
  for (let item; (item = next(all.length)) !== null; ) all.push(item);
  return all;
}

function copyOfCave(engine, memory, handle, { regions, autotile }) {
  const [width, height, depth] = ["width", "height", "depth"].map((side) => engine[`_doline_cave_${side}`](handle));
  const count = width * height * (depth || 1);
  const out = memory.allocate(12);
  const cellIf = (found) => {
    if (!found) return null;
    const [x, y, z] = memory.copyOut(Int32Array, out, 3);
    return { x, y, z };
  };
  const placement = (name) => (name ? { name: engine.UTF8ToString(name), ...cellIf(true) } : null);
  const outline = (corners) => (corners ? memory.copyOut(Float64Array, corners, 2 * memory.copyOut(Int32Array, out, 1)[0]) : null);
  const cave = {
    width,
    height,
    depth,
    cells: memory.copyOut(Uint8Array, engine._doline_cave_cells(handle), count),
    seed: BigInt.asUintN(64, engine._doline_cave_seed(handle)),
    digest: engine.UTF8ToString(engine._doline_cave_digest(handle)),
    start: cellIf(engine._doline_cave_start(handle, out)),
    exit: cellIf(engine._doline_cave_exit(handle, out)),
    doors: collect((side) => cellIf(engine._doline_cave_door(handle, side, out))),
    objects: collect((i) => placement(engine._doline_cave_object(handle, i, out))),
    stamps: collect((i) => placement(engine._doline_cave_stamp(handle, i, out))),
    outlines: collect((i) => outline(engine._doline_cave_outline(handle, i, out))),
  };
  if (regions) {
    const labels = memory.allocate(Math.min(4 * count, 2 ** 31 - 1));
    const found = engine._doline_cave_regions(handle, labels);
    if (found < 0) throw new Error("there is not enough memory to label the regions");
    cave.regions = { count: found, labels: memory.copyOut(Int32Array, labels, count) };
  }
  if (autotile) {
    const tiles = memory.allocate(count);
    if (!engine._doline_cave_tiles(handle, autotile, tiles)) throw new Error("autotile is 16 or 47, for flat grids of squares");
    cave.tiles = memory.copyOut(Uint8Array, tiles, count);
  }
  return cave;
}

function makeCave(engine, settings) {
  const { regions, autotile, ...own } = typeof settings === "string" ? {} : settings;
  const { text, grids } = typeof settings === "string" ? { text: settings, grids: [] } : spelledOut(own);
  const memory = new Borrowed(engine);
  let handle = 0;
  try {
    const error = memory.allocate(ERROR_BYTES);
    handle = engine._doline_cave_new_with(memory.text(text), memory.grids(grids), grids.length, error, ERROR_BYTES);
    if (!handle) throw new Error(engine.UTF8ToString(error));
    return copyOfCave(engine, memory, handle, { regions, autotile });
  } finally {
    engine._doline_cave_free(handle);
    memory.free();
  }
}

export async function load() {
  const engine = await loadEngine();
  return { version: engine.UTF8ToString(engine._doline_version()), cave: (settings = {}) => makeCave(engine, settings) };
}
