#include "run/cave/output_options.hpp"

namespace doline {
Needs needs_of(const OutputOptions& output) {
  return {.whole_grid =
              first_in_use({{key::show_spawn, output.look.show_spawn}, {key::color_regions, output.color_regions}}),
          .no_checkpoint = first_in_use({{key::strip, output.strip}})};
}

Settings settings_of(OutputOptions& output) {
  const Settings own{
      output_setting(
          output.paths,
          "Write .png .txt .pbm .rle .h5 .npy .csv .json .tmx .svg, a .gif of the steps, or an .html page with "
          "sliders; in three dimensions also .vox .vti .glb; - prints text. May repeat"),
      switch_setting(key::measure, output.measure,
                     "Also count regions, islands and the perimeter, and tell whether the floor spans the cave"),
      integer_setting(key::scale, output.scale, 1, 1024, "The width of a cell in pictures, in pixels")
          .may_change_on_resume(),
      integer_setting(key::shrink, output.shrink, 1, 1 << 24,
                      "Write a .png as an overview, in which each pixel shows the wall density of NxN cells")
          .instead_of({key::scale, key::strip, key::color_regions, key::show_spawn},
                      "an overview shows no single cells")
          .may_change_on_resume(),
      switch_setting(key::strip, output.strip,
                     "Show the first steps side by side in a .png, followed by the finished cave")
          .instead_of({key::count, key::color_regions}, "a strip shows the steps of one cave, in two colours"),
      switch_setting(key::color_regions, output.color_regions, "Give each floor region its own colour in a .png")
          .instead_of({key::invert}, "it gives the floor regions their own colours"),
      switch_setting(key::invert, output.invert,
                     "Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor"),
      switch_setting("smooth", output.smooth, "Give a .glb a smooth surface instead of the faces of cubes")
          .may_change_on_resume(),
      word_setting(
          "autotile", {"16", "47"}, "Choose each wall's tile in a .tmx by its neighbours, from a set of 16 or 47 tiles",
          [&output](std::size_t choice) { output.autotile = choice == 0 ? 16 : 47; },
          [&output] { return output.autotile == 0 ? Value() : Value(std::int64_t{output.autotile}); })
          .may_change_on_resume(),
      path_setting(key::tileset, "FILE", output.tileset,
                   "The .png of tiles for each .tmx, which is written only if it is missing"),
  };
  return in_group("Outputs", own + settings_of(output.look));
}

}  // namespace doline
