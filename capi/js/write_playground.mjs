// Joins the package, the playground and the pages' style into one file: node write_playground.mjs PACKAGE OUTPUT
import { readFileSync, writeFileSync } from "node:fs";

const [folder, output] = process.argv.slice(2);
const read = (path) => readFileSync(path, "utf8");
const own = (name) => read(new URL(name, import.meta.url));

// A page that is opened from a disk can import no file, so the three modules become one.
const script = [read(`${folder}/engine.mjs`), own("index.mjs"), own("playground.js")]
  .map((text) => text.replace(/^import .*$/m, "").replace(/^export default \w+;$/m, ""))
  .join("\n");
const parts = { STYLE: own("../../pages/page.css"), SCRIPT: script };
writeFileSync(output, own("playground.html").replace(/\/\* (STYLE|SCRIPT) \*\//g, (_, name) => parts[name]));
