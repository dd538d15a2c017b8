// Uses the package as TypeScript, and prints what it gets as JSON.
import { load } from "doline";

const doline = await load();
const room = { width: 3, height: 3, cells: [1, 1, 1, 1, 0, 2, 1, 1, 1] };
const cave = doline.cave({
  size: [40, 30],
  seed: 3n,
  rule: [4, 4],
  stamp: [{ ...room, at: [5, 6] }, room],
  clearance: 2,
  spawn: true,
  scatter: { gold: 3 },
  autotile: 47,
});
const stepped = doline.cave({ input: cave, rule: "life", steps: 5 });

let failure = "";
try {
  // @ts-expect-error: a fill is no switch
  doline.cave({ fill: true });
} catch (error) {
  failure = String(error);
}
const start = [cave.start!.x, cave.start!.y];
console.log(JSON.stringify([cave.digest, start, cave.stamps[1].x, cave.objects[2].y, stepped.digest, Math.max(...cave.tiles!), failure]));
