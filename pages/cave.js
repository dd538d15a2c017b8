// `data.frames[fill][stop]` has a value for each of `data.fields`, or the reason why there is no such cave. Each has a
// picture, which after a fill's first holds only the cells that changed. The last fill is the one that was asked for.
const ownFill = data.fills.length - 1;
let fill = ownFill;

function draw(stop, frame) {
  const size = pictureBytes(data.width, data.height);
  const bits = new Uint8Array(size);
  for (let i = 0; i <= stop; ++i) {
    const start = (fill * data.stops.length + i) * size;
    for (let at = 0; at < size; ++at) bits[at] ^= bytes[start + at];
  }
  const context = drawCave(byId("cave"), bits, data.width, data.height, [data.colours.floor, data.colours.wall]);
  for (const mark of ["start", "exit"]) {
    context.fillStyle = data.colours[mark];
    if (frame[mark]) context.fillRect(...frame[mark], 1, 1);
  }
}

function show() {
  const stop = byId("step").valueAsNumber;
  const values = data.frames[fill][stop];
  const failed = typeof values === "string";
  const frame = failed ? {} : Object.fromEntries(data.fields.map((name, i) => [name, values[i]]));
  showValue("fill", data.fills[fill] ?? "");
  showValue("step", data.stops[stop].name);
  say("problem", failed ? values : "");
  showCommand(data.stops[stop].command + (data.fills[fill] === null ? "" : ` --fill ${data.fills[fill]}`));
  const share = failed ? null : percent(frame.walls / frame.cells);
  list("measures", [
    ["Walls", failed ? "none" : frame.walls, "walls"],
    ["Wall share", share],
    ["Regions of floor", frame.regions, "regions"],
    ["Cells in the largest", frame.largest_region, "largest_region"],
    ["Islands of wall", frame.islands, "islands"],
    ["Perimeter", frame.perimeter, "perimeter"],
    ["Floor spans the cave", failed ? null : frame.spans ? "yes" : "no", "spans"],
    ["Start", frame.start?.join(","), "start"],
    ["Exit", frame.exit?.join(","), "exit"],
    ["Moves between them", frame.exit_distance, "exit_distance"],
  ]);
  byId("rings").replaceChildren();
  for (const mark of ["start", "exit"]) {
    if (!frame[mark]) continue;
    const [cx, cy] = frame[mark].map((place) => place + 0.5);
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
byId("rings").setAttribute("viewBox", `0 0 ${data.width} ${data.height}`);
byId("fill-control").hidden = ownFill === 0;
byId("fill").addEventListener("input", moveFill);
byId("step").addEventListener("input", show);
byId("reset").addEventListener("click", reset);
reset();
unpack(show);
