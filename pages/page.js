// What every page shares. A page only shows what the engine stored in it, and stored text never becomes markup.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

/** The stored bytes, once they are unpacked. Figures never wait for them. */
let bytes = null;

async function unpack(then) {
  const packed = Uint8Array.from(atob(byId("packed").textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  then();
  document.body.dataset.ready = "true";
}

function say(id, text) {
  byId(id).textContent = text;
}

/** A line never breaks within a flag. */
function showCommand(text) {
  byId("command").replaceChildren();
  for (const [i, word] of text.split(" ").entries()) {
    if (i > 0) byId("command").append(" ");
    add(byId("command"), "span", {}, word);
  }
}

function add(parent, tag, attributes = {}, text = "") {
  const child = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return parent.appendChild(child);
}

/** Fills a list with [name, value, id] for each value that there is. */
function list(id, entries) {
  byId(id).replaceChildren();
  for (const [name, value, valueId] of entries) {
    if (value === undefined || value === null) continue;
    add(byId(id), "dt", {}, name);
    add(byId(id), "dd", valueId ? { id: valueId } : {}, value);
  }
}

/** Says where a slider stands, to the eye and to a screen reader. */
function showValue(id, text) {
  say(`${id}-shown`, text);
  byId(id).setAttribute("aria-valuetext", text);
}

const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255"];
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const pictureBytes = (width, height) => Math.ceil(width / 8) * height;

/** Cell x of a row is bit x % 8 of its byte x / 8. The colours are of floor and of wall, as #rrggbb. */
function drawCave(canvas, bits, width, height, colours) {
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  const image = context.createImageData(width, height);
  const paints = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)).concat(255));
  const rowBytes = pictureBytes(width, 1);
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) {
      image.data.set(paints[(bits[y * rowBytes + (x >> 3)] >> (x & 7)) & 1], 4 * (y * width + x));
    }
  }
  context.putImageData(image, 0, 0);
  return context;
}

/** At most that many round numbers. */
function ticks(low, high, most) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const gap = [1, 2, 5, 10].map((times) => times * unit).find((each) => (high - low) / each <= most);
  const first = Math.ceil(low / gap - 1e-9);
  const count = Math.floor(high / gap + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * gap).toPrecision(12)));
}
