// The playground: every change of a control makes the cave again.
import { load } from "./index.mjs";

const byId = (id) => document.getElementById(id);
const FREE = 2;
const MOST_CELLS = 1 << 21; // More would make the sliders lag.
const CANVAS_PIXELS = 860;
const COLOURS = { cells: ["#ffff00", "#000000"], pinned: ["#ffb870", "#6a4a9a"], start: "#0072b2", exit: "#d55e00" };

/** Each has the settings that choose it, and the controls' values that make a good cave on it. */
const LATTICES = {
  "Squares, 8 neighbours": { settings: {}, usual: { rule: "3,4", fill: 0.4, size: "80x50" } },
  "Squares, 4 neighbours": { settings: { neighborhood: "von-neumann" }, usual: { rule: "1,1", fill: 0.145, size: "80x50" } },
  "Squares, radius 5": { settings: { radius: 5 }, usual: { rule: "60,60", fill: 0.489, size: "320x200" } },
  Hexagons: { settings: { neighborhood: "hex" }, usual: { rule: "3,3", fill: 0.451, size: "60x44" } },
  "Cubes, 26 neighbours": { settings: {}, usual: { rule: "13,13", fill: 0.51, size: "80x50x32" } },
};

const doline = await load();
let cave = null;
let mask = null;
let lastPainted = null;

const isHex = () => byId("lattice").value === "Hexagons" || /h$/i.test(byId("rule").value.trim());

/** Those at 0 or switched off are left out, except for the recipe. */
function chosenSettings() {
  const settings = { ...LATTICES[byId("lattice").value].settings };
  for (const name of ["size", "rule", "fill", "steps", "seed", "edge"]) settings[name] = byId(name).value.trim();
  for (const name of ["border", "min_region", "min_island", "clearance"]) {
    if (Number(byId(name).value) !== 0) settings[name] = byId(name).value;
  }
  for (const name of ["keep_largest", "connect", "spawn"]) {
    if (byId(name).checked) settings[name] = true;
  }
  return settings;
}

function commandFor(settings) {
  const word = (text) => (/^[\w.,:/%-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  const flags = Object.entries(settings).map(([name, value]) => `--${name.replace("_", "-")}${value === true ? "" : ` ${word(String(value))}`}`);
  return `doline cave ${flags.join(" ")}${mask ? " --mask mask.txt" : ""} -o cave.png`;
}

/** The pixels of a cell's width and of a row's height. Hexagons are drawn as bricks, which have the same neighbours. */
function cellPixels() {
  const side = Math.max(isHex() ? 2 : 1, Math.floor(CANVAS_PIXELS / Math.max(cave.width + 1, cave.height)));
  return { across: side, down: isHex() ? Math.round(0.87 * side) : side, shift: isHex() ? side >> 1 : 0 };
}

function draw() {
  const { across, down, shift } = cellPixels();
  const canvas = Object.assign(byId("cave"), { width: cave.width * across + shift, height: cave.height * down });
  const context = canvas.getContext("2d");
  const slice = Number(byId("slice").value);
  const paint = (x, y, colour) => {
    context.fillStyle = colour;
    context.fillRect(x * across + (y % 2) * shift, y * down, across, down);
  };
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (let y = 0, at = slice * cave.width * cave.height; y < cave.height; ++y) {
    for (let x = 0; x < cave.width; ++x, ++at) {
      const isPinned = mask !== null && mask.cells[at] !== FREE;
      if (isPinned || cave.cells[at] === 0) paint(x, y, (isPinned ? COLOURS.pinned : COLOURS.cells)[cave.cells[at]]);
    }
  }
  for (const mark of ["start", "exit"]) {
    if (cave[mark]?.z === slice) paint(cave[mark].x, cave[mark].y, COLOURS[mark]);
  }
}

function make(settings) {
  const sides = settings.size.split(/[x\u00d7]/i).map(Number);
  if (sides.reduce((cells, side) => cells * side, sides.length === 1 ? sides[0] : 1) > MOST_CELLS) {
    throw new Error("The playground shows at most 2 million cells. The command makes larger caves too.");
  }
  if (mask && (sides.length > 2 || sides[0] !== mask.width || sides.at(-1) !== mask.height)) {
    throw new Error(`The mask is ${mask.width}x${mask.height}. Go back to that size, or clear the mask.`);
  }
  return doline.cave({ ...settings, mask, regions: true });
}

function update() {
  const settings = chosenSettings();
  byId("command").textContent = commandFor(settings);
  byId("problem").textContent = "";
  try {
    cave = make(settings);
    const walls = cave.cells.reduce((sum, cell) => sum + cell, 0);
    byId("summary").textContent =
      `${((100 * walls) / cave.cells.length).toFixed(1)}% wall; regions of floor: ${cave.regions.count}; digest ${cave.digest}`;
  } catch (error) {
    byId("problem").textContent = error.message;
  }
  byId("slice").max = Math.max(cave.depth - 1, 0);
  byId("slicing").hidden = cave.depth === 0;
  byId("painting").hidden = cave.depth > 0 && !mask;
  for (const name of ["fill", "steps", "slice"]) byId(`${name}-shown`).textContent = byId(name).value;
  draw();
}

function chooseLattice() {
  for (const [name, value] of Object.entries(LATTICES[byId("lattice").value].usual)) byId(name).value = value;
  update();
  byId("slice").value = cave.depth >> 1;
}

/** Pins the 3x3 cells around that one. The border stays free, since it must become wall. */
function pinAround(x, y) {
  const border = Number(byId("border").value);
  for (let row = Math.max(y - 1, border); row <= Math.min(y + 1, cave.height - 1 - border); ++row) {
    const [first, end] = [Math.max(x - 1, border), Math.min(x + 2, cave.width - border)];
    if (first < end) mask.cells.fill(Number(byId("brush").value), row * cave.width + first, row * cave.width + end);
  }
}

function paintMask(event) {
  if (event.type === "pointerdown") lastPainted = null;
  if (event.buttons !== 1 || cave.depth > 0) return;
  mask ??= { width: cave.width, height: cave.height, cells: new Uint8Array(cave.cells.length).fill(FREE) };
  const box = byId("cave").getBoundingClientRect();
  const scale = Math.min(box.width / byId("cave").width, box.height / byId("cave").height);
  const { across, down } = cellPixels();
  // The picture lies in the middle of its box.
  const to = [
    ((event.clientX - box.left - box.width / 2) / scale + byId("cave").width / 2) / across,
    ((event.clientY - box.top - box.height / 2) / scale + byId("cave").height / 2) / down,
  ];
  const from = lastPainted ?? to;
  const strokes = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1])) + 1;
  for (let i = 1; i <= strokes; ++i) pinAround(...to.map((end, axis) => Math.floor(end + (from[axis] - end) * (1 - i / strokes))));
  lastPainted = to;
  update();
}

function saveMask() {
  if (!mask) return;
  const rowAt = (y) => Array.from(mask.cells.subarray(y * mask.width, (y + 1) * mask.width), (cell) => ".#?"[cell]).join("");
  const text = Array.from({ length: mask.height }, (_, y) => `${rowAt(y)}\n`).join("");
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([text])), download: "mask.txt" }).click();
}

byId("lattice").append(...Object.keys(LATTICES).map((name) => new Option(name)));
byId("lattice").addEventListener("input", chooseLattice);
byId("controls").addEventListener("input", update);
byId("controls").addEventListener("submit", (event) => event.preventDefault());
for (const type of ["pointerdown", "pointermove"]) byId("cave").addEventListener(type, paintMask);
byId("clear").addEventListener("click", () => ((mask = null), update()));
byId("save").addEventListener("click", saveMask);
byId("copy").addEventListener("click", () => navigator.clipboard.writeText(byId("command").textContent));
chooseLattice();
document.body.dataset.ready = "true";
