// Prints a line about the cave of each argument.
import { load } from "doline";

const doline = await load();
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
for (const settings of process.argv.slice(2)) {
  const cave = doline.cave(settings);
  const edge = /edge=wrap/.test(settings) ? "wrap" : "wall";
  const { regions } = doline.cave({ input: cave, edge, neighborhood: /hex/.test(settings) ? "hex" : "moore", regions: true });
  const corners = sum(cave.outlines.map((outline) => outline.length / 2));
  console.log([cave.digest, cave.seed, sum(cave.cells), regions.count, cave.doors.length, cave.objects.length, corners].join(" "));
}
