// A game's `ratings` gives, for each turn, where the mover's rating of every cell lies among the bytes, or -1.
const { width, height } = data;
const unrated = -32768;
const inks = ["#0050aa", "#007850"];
const tints = ["#afcdf5", "#aae1c3"];
const placeOf = (cell) => `${(cell % width) + 1},${Math.floor(cell / width) + 1}`;
const heat = (t) => `rgb(${255 - 75 * t ** 3}, ${246 - 216 * t}, ${30 + 190 * (1 - t) ** 2})`;
const current = () => data.games[byId("game").selectedIndex];

/** By cell. */
function ratingsAt(game, turn) {
  if (!bytes || !(game.ratings[turn] >= 0)) return new Map();
  const all = new Int16Array(bytes.buffer, game.ratings[turn], width * height);
  return new Map([...all.entries()].filter(([, rating]) => rating !== unrated));
}

function drawBoard(game, turn, ratings) {
  const board = byId("board");
  board.replaceChildren();
  const seats = new Map(game.moves.slice(0, turn).map((cell, played) => [cell, played % 2]));
  const rock = new Set(game.rock);
  const [lowest, highest] = [Math.min(...ratings.values()), Math.max(...ratings.values())];
  for (let cell = 0; cell < width * height; ++cell) {
    const place = `translate(${10 * (cell % width)} ${10 * Math.floor(cell / width)})`;
    const square = add(board, "g", { transform: place, "data-cell": cell });
    const seat = seats.get(cell);
    const rating = ratings.get(cell);
    const warmth = (rating - lowest) / Math.max(highest - lowest, 1);
    const inLine = game.lined[cell] > 0 && game.lined[cell] <= turn;
    const fill = rock.has(cell) ? "#6e6e6e" : inLine ? tints[seat] : rating === undefined ? "#e8e8e8" : heat(warmth);
    const frame = cell === game.moves[turn] ? { stroke: "#000", "stroke-width": 0.8 } : {};
    add(square, "rect", { x: 0.4, y: 0.4, width: 9.2, height: 9.2, fill, ...frame });
    const pen = { stroke: inks[seat], "stroke-width": 1.1, fill: "none" };
    if (seat === 0) add(square, "path", { ...pen, class: "x", d: "M2.5 2.5l5 5m0-5l-5 5" });
    if (seat === 1) add(square, "circle", { ...pen, class: "o", cx: 5, cy: 5, r: 2.6 });
    if (rating === undefined) continue;
    add(square, "title", {}, `${placeOf(cell)}: ${rating}`);
    const type = { "text-anchor": "middle", "font-size": 2.7, fill: warmth > 0.8 ? "#fff" : "#000" };
    if (width <= 20) add(square, "text", { x: 5, y: 6, ...type }, rating);
  }
}

function show() {
  const game = current();
  const turn = byId("move").valueAsNumber;
  const ratings = ratingsAt(game, turn);
  const cell = game.moves[turn];
  const best = [...ratings].sort(([, a], [, b]) => b - a).slice(0, 3);
  const deed = cell < 0 ? "passes" : `${turn < game.opening ? (data.given_openings ? "opens on" : "opens at random on") : "takes"} ${placeOf(cell)}`;
  const next = cell === undefined ? "the game is over" : `${"xo"[turn % 2]} ${deed}`;
  drawBoard(game, turn, ratings);
  showValue("move", `${turn} of ${game.moves.length}`);
  list("facts", [
    ["x", data.players[game.first], "x"],
    ["o", data.players[1 - game.first], "o"],
    ["Points", `x ${game.x_points[turn]}, o ${game.o_points[turn]}`, "points"],
    ["Now", next, "now"],
    ["Best rated", best.length ? best.map(([at, rating]) => `${placeOf(at)}\u00a0(${rating})`).join(", ") : null, "best"],
  ]);
  byId("board").setAttribute("aria-label", `The board after ${counted(turn, "move")}; ${next}`);
}

function chooseGame() {
  byId("move").max = current().moves.length;
  byId("move").value = current().opening;
  show();
}

function move(by) {
  byId("move").valueAsNumber += by;
  show();
}

say("title", data.players.join(" against "));
document.title = data.run?.title ?? byId("title").textContent;
say("terms", data.terms);
say("kept", data.games.length < data.played ? `(the first ${data.games.length} of ${data.played})` : "");
data.games.forEach((game, i) => {
  const points = [game.x_points.at(-1), game.o_points.at(-1)];
  const winner = data.players[points[0] > points[1] ? game.first : 1 - game.first];
  add(byId("game"), "option", {}, `${i + 1}: ${points.join(":")}, ${points[0] === points[1] ? "drawn" : `${winner} wins`}`);
});
byId("board").setAttribute("viewBox", `0 0 ${10 * width} ${10 * height}`);
byId("game").addEventListener("input", chooseGame);
byId("move").addEventListener("input", show);
byId("back").addEventListener("click", () => move(-1));
byId("next").addEventListener("click", () => move(1));
chooseGame();
unpack(show);
