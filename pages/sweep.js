// `data` is the sweep's JSON. `data.pictured` numbers the fills that have a picture, and `data.pictures` describes those
// of each curve.
const curves = data.rules;
const few = curves.length <= palette.length;
const measures = Object.entries({
  wall_share: "Wall density",
  interesting_share: "Fraction of interesting caves",
  connected_share: "Largest region / all floor",
  spans: "Fraction of caves that span",
  regions: "Regions of floor",
  islands: "Islands of wall",
  perimeter: "Perimeter",
  mean_region: "Mean region size",
  correlation_length: "Correlation length",
  activity: "Activity in the last step",
  ...Object.fromEntries((data.observed ?? []).map((name) => [name, name])),
}).filter(([key]) => key in curves[0]);
const differ = (key) => curves.some((curve) => curve[key] !== curves[0][key]);
const sizeOf = (curve) => `${curve.width}x${curve.height}`;
const stepsOf = (curve) => (curve.steps === "settle" ? "settled" : counted(curve.steps, "step"));
const [sizesDiffer, stepsDiffer] = [differ("width") || differ("height"), differ("steps")];
const names = curves.map((curve, i) =>
  [data.pictures[i].name, sizesDiffer && sizeOf(curve), stepsDiffer && stepsOf(curve)].filter(Boolean).join(", "),
);
const thresholdOf = (i) => data.thresholds?.[i % data.thresholds.length];
const chosen = () => byId("curve").selectedIndex;
const colourOf = (i) => (few ? palette[i] : i === chosen() ? palette[0] : "#c4c4c4");

/** With the digits that the error supports. */
function estimate(value, error) {
  if (value === null) return "none";
  if (!error) return String(Number(value.toPrecision(6)));
  const digits = Math.min(8, Math.max(3, 1 - Math.floor(Math.log10(error))));
  return `${value.toFixed(digits)} \u00b1${error.toFixed(digits)}`;
}

/** The chart's scales, in pixels. */
function layOut() {
  const [key] = measures[byId("measure").selectedIndex];
  const width = Math.max(200, byId("chart").getBoundingClientRect().width);
  const [left, right, top, bottom] = [52, width - 14, 26, Math.min(440, Math.max(220, 0.6 * width))];
  const [low, high] = data.fills.length > 1 ? [data.fills[0], data.fills.at(-1)] : [0, 1];
  const most = curves.reduce((all, curve) => curve[key].reduce((a, b) => Math.max(a, b), all), 1);
  const x = (fill) => left + ((right - left) * (fill - low)) / (high - low);
  const y = (value) => bottom - ((bottom - top) * value) / most;
  return { key, width, left, right, top, bottom, low, high, most, x, y };
}

let scales;

function drawAxes(chart) {
  const { key, width, left, right, top, bottom, low, high, most, x, y } = scales;
  const label = (text, at, anchor) => add(chart, "text", { ...at, "text-anchor": anchor, "font-size": 13 }, text);
  if (key === "wall_share") {
    const [least, greatest] = data.band.map(y);
    add(chart, "rect", { x: left, y: greatest, width: right - left, height: least - greatest, fill: "#fbf6dc" });
  }
  for (const value of ticks(0, most, 6)) {
    add(chart, "path", { d: `M${left} ${y(value)}H${right}`, stroke: "#e2e2e2" });
    label(value.toLocaleString("en", { notation: "compact" }), { x: left - 6, y: y(value) + 4 }, "end");
  }
  for (const fill of ticks(low, high, width / 75)) {
    add(chart, "path", { d: `M${x(fill)} ${top}V${bottom + 4}`, stroke: "#e2e2e2" });
    label(fill, { x: x(fill), y: bottom + 18 }, "middle");
  }
  const name = byId("measure").value;
  label(key === "wall_share" ? `${name} (shaded: interesting)` : name, { x: left, y: 15 }, "start");
  label("fill", { x: 4, y: bottom + 18 }, "start");
  chart.setAttribute("aria-label", `${name} by fill. The table below has the intervals.`);
}

function drawCurve(chart, i) {
  const { key, top, bottom, low, high, x, y } = scales;
  const curve = curves[i];
  const pen = { stroke: colourOf(i), fill: "none", "stroke-linecap": "round" };
  const d = `M${data.fills.map((fill, at) => `${x(fill).toFixed(1)} ${y(curve[key][at]).toFixed(1)}`).join("L")}h0`;
  add(chart, "path", { ...pen, d, class: "curve", "stroke-width": i === chosen() ? 3.5 : 1.8 });
  if (!few && i !== chosen()) return;
  for (const interval of curve.intervals) {
    const bar = `M${x(interval.low)} ${bottom + 32 + 10 * (few ? i : 0)}H${x(interval.high) + 1}`;
    add(chart, "path", { stroke: pen.stroke, d: bar, class: "interval", "stroke-width": 6 });
  }
  const fill = thresholdOf(i) ? thresholdOf(i).fill : curve.percolation;
  if (typeof fill === "number" && fill >= low && fill <= high) {
    add(chart, "path", { ...pen, d: `M${x(fill)} ${top}V${bottom}`, class: "threshold", "stroke-dasharray": "5 5" });
  }
}

function drawChart(at) {
  const chart = byId("chart");
  chart.replaceChildren();
  scales = layOut();
  chart.setAttribute("height", scales.bottom + 32 + 10 * (few ? curves.length : 1));
  drawAxes(chart);
  curves.forEach((_, i) => i !== chosen() && drawCurve(chart, i));
  drawCurve(chart, chosen());
  const centre = { cx: scales.x(data.fills[at]), cy: scales.y(curves[chosen()][scales.key][at]) };
  add(chart, "circle", { ...centre, id: "point", r: 6, fill: "#fff", stroke: colourOf(chosen()), "stroke-width": 3 });
}

function show() {
  const picture = byId("fill").valueAsNumber;
  const at = data.pictured[picture];
  const curve = curves[chosen()];
  const { width, height, corner, offset, command } = data.pictures[chosen()];
  drawChart(at);
  showValue("fill", data.fills[at]);
  list("figures", measures.map(([key, name]) => [name, curve[key][at] && Number(curve[key][at].toPrecision(5)), key]));
  showCommand(`${command} --fill ${data.fills[at]}`);
  const whole = width === curve.width && height === curve.height;
  say("part", whole ? "" : `${width}x${height} cells of ${sizeOf(curve)}, from ${corner}`);
  [...byId("rows").rows].forEach((row, i) => row.classList.toggle("chosen", i === chosen()));
  byId("cave").setAttribute("aria-label", `A cave of ${names[chosen()]} at a fill of ${data.fills[at]}`);
  const start = offset + picture * pictureBytes(width, height);
  if (bytes) drawCave(byId("cave"), bytes.subarray(start), width, height, data.colours);
}

/** Chooses the nearest point that has a picture. */
function point(event) {
  const box = byId("chart").getBoundingClientRect();
  let nearest = { distance: Infinity };
  curves.forEach((curve, i) => {
    data.pictured.forEach((at, picture) => {
      const across = scales.x(data.fills[at]) - (event.clientX - box.left);
      const distance = Math.hypot(across, scales.y(curve[scales.key][at]) - (event.clientY - box.top));
      if (distance < nearest.distance || (distance === nearest.distance && i === chosen())) {
        nearest = { distance, i, picture };
      }
    });
  });
  if (nearest.distance > 40) return;
  byId("curve").selectedIndex = nearest.i;
  byId("fill").value = nearest.picture;
  show();
}

function writeTable() {
  const range = (each) => `${estimate(each.low, each.low_error)} to ${estimate(each.high, each.high_error)}`;
  const columns = [["Interesting fills", (curve) => curve.intervals.map(range).join("; ") || "none"]];
  if (data.thresholds) {
    const text = ({ drifts, fill, error }) => (drifts ? "drifts with size" : estimate(fill, error));
    columns.push(["Percolation threshold", (_, i) => text(thresholdOf(i))]);
  } else if ("percolation" in curves[0]) {
    columns.push(["Fill at which half the caves span", (curve) => estimate(curve.percolation, curve.percolation_error)]);
  }
  for (const name of ["Curve", ...columns.map(([head]) => head)]) add(byId("heads"), "th", { scope: "col" }, name);
  curves.forEach((curve, i) => {
    const row = add(byId("rows"), "tr");
    const name = add(row, "td");
    if (few) add(name, "span", { class: "swatch", style: `background: ${palette[i]}` });
    name.append(names[i]);
    for (const [, text] of columns) add(row, "td", {}, text(curve, i));
  });
}

say("title", (document.title = `A sweep of ${counted(curves.length, "curve")}`));
const samples = `${counted(data.curve_samples ?? data.samples, "sample")} a fill`;
const terms = [!sizesDiffer && sizeOf(curves[0]), !stepsDiffer && stepsOf(curves[0]), `edge ${data.edge}`, samples];
say("terms", [...terms.filter(Boolean), `seed ${data.seed_text}`].join(", "));
for (const name of names) add(byId("curve"), "option", {}, name);
for (const [, name] of measures) add(byId("measure"), "option", {}, name);
const fromHalf = data.pictured.map((at) => Math.abs(curves[0].wall_share[at] - 0.5));
byId("fill").max = data.pictured.length - 1;
byId("fill").value = fromHalf.indexOf(Math.min(...fromHalf));
for (const id of ["fill", "curve", "measure"]) byId(id).addEventListener("input", show);
for (const type of ["pointermove", "pointerdown"]) byId("chart").addEventListener(type, point);
addEventListener("resize", show);
writeTable();
show();
unpack(show);
