// `data.run` has each curve as points [generation, value], and `families` as [generation, founder, share]. The page of a
// match follows, with the champion's games.
const run = data.run;
const plotArea = { left: 46, right: 388, top: 10, bottom: 200 };
const compact = (number) => number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Adds a figure with its axes and the marks of changed settings. `draw` gets the picture and the two scales. */
function addChart(title, legend, { low = 0, high, logarithmic = false }, draw) {
  const { left, right, top, bottom } = plotArea;
  const figure = add(byId("charts"), "figure");
  add(figure, "figcaption", {}, title);
  const chart = figure.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  for (const [name, value] of Object.entries({ viewBox: "0 0 400 238", role: "img", "aria-label": title })) {
    chart.setAttribute(name, value);
  }
  const last = Math.max(run.generations, 2);
  const along = logarithmic ? (at) => Math.log(Math.max(at, 1)) / Math.log(last) : (at) => at / last;
  const x = (generation) => left + (right - left) * along(generation);
  const y = (value) => bottom - ((bottom - top) * (value - low)) / (high - low);
  const label = (text, at, anchor) => add(chart, "text", { ...at, "text-anchor": anchor, "font-size": 12 }, text);
  for (const value of ticks(low, high, 5)) {
    add(chart, "path", { d: `M${left} ${y(value)}H${right}`, stroke: "#e2e2e2" });
    label(compact(value), { x: left - 5, y: y(value) + 4 }, "end");
  }
  const powers = Array.from({ length: Math.floor(Math.log10(last)) + 1 }, (_, power) => 10 ** power);
  for (const generation of logarithmic ? powers : ticks(0, last, 5).filter(Number.isInteger)) {
    add(chart, "path", { d: `M${x(generation)} ${top}V${bottom + 4}`, stroke: "#e2e2e2" });
    label(compact(generation), { x: x(generation), y: bottom + 17 }, "middle");
  }
  label("generation", { x: (left + right) / 2, y: bottom + 33 }, "middle");
  draw(chart, x, y);
  for (const { generation } of run.changes) {
    add(chart, "path", { class: "change", d: `M${x(generation)} ${top}V${bottom}`, stroke: "#555", "stroke-dasharray": 4 });
  }
  const key = add(figure, "p");
  legend.forEach((name, i) => {
    const entry = add(key, "span");
    add(entry, "span", { class: "swatch", style: `background: ${palette[i]}` });
    entry.append(name);
    key.append(" ");
  });
}

function drawLine(chart, points, colour) {
  add(chart, "polyline", { points: points.join(" "), fill: "none", stroke: colour, "stroke-width": 1.5 });
  if (points.length < 40) points.forEach(([cx, cy]) => add(chart, "circle", { cx, cy, r: 2.2, fill: colour }));
}

/** `names` gives each column's name in the legend. */
function addCurves(title, names) {
  const curves = Object.keys(names).map((column) => run.curves[column]);
  if (curves[0].length === 0) return;
  const high = Math.max(1, ...curves.flat().map(([, value]) => value));
  addChart(title, Object.values(names), { high }, (chart, x, y) =>
    curves.forEach((curve, i) => drawLine(chart, curve.map(([at, value]) => [x(at), y(value)]), palette[i])),
  );
}

function addLadder({ generations, elo, errors, leaders }) {
  const bounds = elo.map((rating, i) => [rating - (errors[i] ?? 0), rating + (errors[i] ?? 0)]);
  const scale = { low: Math.min(...bounds.flat()), high: Math.max(1, ...bounds.flat()), logarithmic: true };
  addChart(`Ratings of past ${leaders ? "leaders" : "champions"}`, ["Elo rating, with 95% interval"], scale, (chart, x, y) => {
    bounds.forEach(([low, high], i) => add(chart, "path", { d: `M${x(generations[i])} ${y(low)}V${y(high)}`, stroke: palette[0] }));
    drawLine(chart, elo.map((rating, i) => [x(generations[i]), y(rating)]), palette[0]);
  });
}

/** The six that were ever largest are stacked, and all others fill the rest. */
function addFamilies() {
  const peaks = new Map();
  const shares = new Map();
  for (const [generation, founder, share] of run.families) {
    peaks.set(founder, Math.max(peaks.get(founder) ?? 0, share));
    shares.set(generation, (shares.get(generation) ?? new Map()).set(founder, share));
  }
  const founders = [...peaks.keys()].sort((a, b) => peaks.get(b) - peaks.get(a)).slice(0, 6);
  const legend = founders.map((founder) => `founder ${founder}`);
  addChart("Families in the population", legend, { high: 1, logarithmic: true }, (chart, x, y) => {
    const topOf = (count) =>
      [...shares].map(([at, of]) => [x(at), y(founders.slice(0, count).reduce((sum, one) => sum + (of.get(one) ?? 0), 0))]);
    founders.forEach((_, i) =>
      add(chart, "polygon", { points: [...topOf(i + 1), ...topOf(i).reverse()].join(" "), fill: palette[i] }),
    );
  });
}

say("run-title", run.title);
say("run-about", run.about);
addCurves("Strength of the champion", { vs_random: "against random", vs_greedy: "against greedy" });
if (run.ladder) addLadder(run.ladder);
addCurves("Diversity", { distinct_programs: "distinct players", lineages: "surviving families" });
if (run.families.length > 0) addFamilies();
addCurves("Draws and passes", { draw_share: "fraction of games drawn", pass_share: "fraction of turns passed" });
addCurves(run.has_instructions ? "Program length (instructions)" : "Network size (rows of 32 numbers)", {
  mean_length: "mean",
  max_length: "largest",
});
for (const { generation, setting, before, after } of run.changes) {
  add(byId("changes"), "li", {}, `Dashed line: after generation ${generation}, ${setting} went from ${before} to ${after}.`);
}
