// Times a connected level of 80x50 in WebAssembly, beside rot.js on the same work:
//
//   node bench/level.mjs build/wasm/npm PATH/TO/rot.js
//
// Both scatter noise, take the four steps of rot.js' default rule, connect the floor and hand every cell to JavaScript.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [npm, rotFile] = process.argv.slice(2).map((path) => resolve(path));
const doline = await (await import(`${npm}/index.mjs`)).load();
const ROT = createRequire(import.meta.url)(rotFile);

function byRot(seed, connect) {
  ROT.RNG.setSeed(seed);
  const map = new ROT.Map.Cellular(80, 50);
  const cells = new Uint8Array(80 * 50);
  const take = (x, y, value) => (cells[80 * y + x] = value);
  map.randomize(0.5);
  for (let step = 0; step < 4; ++step) map.create(step === 3 && !connect ? take : undefined);
  if (connect) map.connect(take, 0);
  return cells;
}

const byDoline = (seed, connect) => doline.cave({ size: [80, 50], preset: "rotjs", seed, connect }).cells;

function millisecondsOf(make, connect, levels) {
  const start = performance.now();
  for (let seed = 1; seed <= levels; ++seed) make(seed, connect);
  return (performance.now() - start) / levels;
}

for (const connect of [true, false]) {
  const best = { rot: Infinity, doline: Infinity };
  for (let round = 0; round < 9; ++round) {
    best.rot = Math.min(best.rot, millisecondsOf(byRot, connect, 50));
    best.doline = Math.min(best.doline, millisecondsOf(byDoline, connect, 1000));
  }
  const times = `doline ${best.doline.toFixed(3)} ms, rot.js ${best.rot.toFixed(2)} ms`;
  console.log(`${connect ? "connected" : "not connected"}: ${times}, ${(best.rot / best.doline).toFixed(1)} times as fast`);
}
