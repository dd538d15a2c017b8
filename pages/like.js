// `data` is the search's JSON. The bytes hold a picture of the example, and then one for each of the best recipes.
const distanceText = (distance) => distance.toFixed(3);

say(
  "verdict",
  `${data.close ? "The first recipe is close." : "No recipe is close."} Its distance from the example is ` +
    `${distanceText(data.best[0].distance)}, and two of its own caves are ${distanceText(data.usual_distance)} apart.`,
);

const canvases = Array.from({ length: data.pictures }, (_, i) => {
  const recipe = data.best[i - 1];
  const caption = recipe ? `${i}. Distance ${distanceText(recipe.distance)}` : "The example";
  const figure = add(byId("caves"), "figure");
  add(figure, "figcaption", {}, caption);
  const canvas = add(figure, "canvas", { role: "img", "aria-label": caption });
  if (recipe) add(figure, "code", { tabindex: 0 }, recipe.command);
  return canvas;
});

unpack(() => {
  for (const [i, canvas] of canvases.entries()) {
    drawCave(canvas, bytes.subarray(i * pictureBytes(data.width, data.height)), data.width, data.height, data.colours);
  }
});
