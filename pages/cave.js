// `data.frames[fill][stop]` has a value for each of `data.fields`, or the reason why there is no such cave. Each has a
// picture, which after a fill's first holds only the cells that changed. The last fill is the one that was asked for.
const ownFill = data.fills.length - 1;
let fill = ownFill;

const hexagonPitch = Math.sqrt(3) / 2;
const shownSize = data.hex ? [data.width + 0.5, (data.height + 1 / 3) * hexagonPitch] : [data.width, data.height];

// In cells' widths. Odd rows of hexagons lie half a cell to the right.
function centreOf([x, y]) {
  return data.hex ? [x + 0.5 + (y % 2) / 2, (y + 2 / 3) * hexagonPitch] : [x + 0.5, y + 0.5];
}

function isInSlice(cell) {
  return cell && (cell[2] ?? 0) === byId("slice").valueAsNumber;
}

function paintHexagon(context, cell) {
  const [x, y] = centreOf(cell);
  const radius = 0.6; // A little over the true 0.577, so that no seam shows.
  context.beginPath();
  for (let corner = 0; corner < 6; ++corner) {
    const angle = (corner * Math.PI) / 3;
    context.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
  }
  context.fill();
}

function drawHexagons(canvas, bits) {
  const pixels = Math.max(3, Math.floor(1400 / Math.max(...shownSize)));
  [canvas.width, canvas.height] = shownSize.map((side) => Math.round(side * pixels));
  const context = canvas.getContext("2d");
  context.scale(pixels, pixels);
  context.fillStyle = data.colours.wall;
  context.fillRect(0, 0, ...shownSize);
  context.fillStyle = data.colours.floor;
  for (let y = 0; y < data.height; ++y) {
    for (let x = 0; x < data.width; ++x) {
      if (!((bits[pictureBytes(data.width, y) + (x >> 3)] >> (x & 7)) & 1)) paintHexagon(context, [x, y]);
    }
  }
  return context;
}

function draw(stop, frame) {
  const size = pictureBytes(data.width, data.height);
  const bits = new Uint8Array(size);
  for (let i = 0; i <= stop; ++i) {
    const start = ((fill * data.stops.length + i) * data.slices + byId("slice").valueAsNumber) * size;
    for (let at = 0; at < size; ++at) bits[at] ^= bytes[start + at];
  }
  const colours = [data.colours.floor, data.colours.wall];
  const context = data.hex ? drawHexagons(byId("cave"), bits) : drawCave(byId("cave"), bits, data.width, data.height, colours);
  for (const mark of ["start", "exit"]) {
    if (!isInSlice(frame[mark])) continue;
    context.fillStyle = data.colours[mark];
    if (data.hex) paintHexagon(context, frame[mark]);
    else context.fillRect(frame[mark][0], frame[mark][1], 1, 1);
  }
}

function show() {
  const stop = byId("step").valueAsNumber;
  const values = data.frames[fill][stop];
  const failed = typeof values === "string";
  const frame = failed ? {} : Object.fromEntries(data.fields.map((name, i) => [name, values[i]]));
  showValue("fill", data.fills[fill] ?? "");
  showValue("step", data.stops[stop].name);
  showValue("slice", byId("slice").value);
  say("problem", failed ? values : "");
  showCommand(data.stops[stop].command + (data.fills[fill] === null ? "" : ` --fill ${data.fills[fill]}`));
  const share = failed ? null : percent(frame.walls / frame.cells);
  list("measures", [
    ["Walls", failed ? "none" : frame.walls, "walls"],
    ["Wall density", share],
    ["Regions of floor", frame.regions, "regions"],
    ["Cells in the largest region", frame.largest_region, "largest_region"],
    ["Mean region size", frame.mean_region?.toFixed(1), "mean_region"],
    ["Correlation length", frame.correlation_length?.toFixed(2), "correlation_length"],
    ["Islands of wall", frame.islands, "islands"],
    [data.slices > 1 ? "Surface area" : "Perimeter", frame.perimeter, "perimeter"],
    ["Floor spans the cave", failed ? null : frame.spans ? "yes" : "no", "spans"],
    ["Start", frame.start?.join(","), "start"],
    ["Exit", frame.exit?.join(","), "exit"],
    ["Moves from start to exit", frame.exit_distance, "exit_distance"],
  ]);
  byId("rings").replaceChildren();
  for (const mark of ["start", "exit"]) {
    if (!isInSlice(frame[mark])) continue;
    const [cx, cy] = centreOf(frame[mark]);
    const r = Math.max(0.8, data.width / 60, data.height / 60);
    add(byId("rings"), "circle", { cx, cy, r, fill: "none", stroke: data.colours[mark], "stroke-width": r / 3 });
    const name = byId(mark).previousSibling;
    name.prepend(add(name, "span", { class: "swatch", style: `background: ${data.colours[mark]}` }));
  }
  byId("cave").style.visibility = failed ? "hidden" : "";
  byId("cave").setAttribute("aria-label", `The cave, ${share} wall`);
  if (bytes) draw(stop, frame);
}

function reset() {
  fill = ownFill;
  byId("fill").value = data.fills[fill] ?? 0;
  byId("step").value = byId("step").max = data.stops.length - 1;
  show();
}

function moveFill() {
  fill = Math.round(100 * byId("fill").valueAsNumber);
  show();
}

say("title", (document.title = data.title));
byId("rings").setAttribute("viewBox", `0 0 ${shownSize.join(" ")}`);
Object.assign(byId("slice"), { max: data.slices - 1, value: data.slices >> 1 }).addEventListener("input", show);
byId("slice-control").hidden = data.slices === 1;
byId("fill-control").hidden = ownFill === 0;
byId("fill").addEventListener("input", moveFill);
byId("step").addEventListener("input", show);
byId("reset").addEventListener("click", reset);
reset();
unpack(show);
