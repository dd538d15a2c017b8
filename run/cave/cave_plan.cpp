#include "run/cave/cave_plan.hpp"

#include <algorithm>

#include "cave/step/backend.hpp"
#include "cave/step/bands.hpp"
#include "io/grid/grid_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/cave/output_names.hpp"

namespace doline {
namespace {

constexpr std::int64_t max_steps_shown = 10'000;

OutputKind kind_of_output(const std::string& path, const CavePlan& plan) {
  std::vector<std::string> extensions = grid_extensions();
  extensions.insert(extensions.end(), {".gif", ".html"});
  require_extension(path, extensions);
  const std::string extension = extension_of(path);
  const bool of_many =
      plan.count() > 1 && (extension == ".gif" || (extension == ".png" && !has_number_slot(path, plan.count())));
  if (of_many && plan.recipe.size.is_3d())
    refuse("{}: a picture shows one cave in three dimensions; leave out `count`, or write a .png with {{}} in its name",
           path);
  if (plan.recipe.lattice().is_hex() && plan.output.look.show_spawn && extension == ".png" &&
      (of_many || plan.output.strip))
    refuse("{}: on hexagons, `show_spawn` needs a picture for each cave", path);
  if (extension == ".gif") return OutputKind::animation;
  if (extension == ".html") {
    if (plan.count() > 1)
      refuse("{}: a page shows one cave; leave out `count`, or write a .png to show them all", path);
    return OutputKind::page;
  }
  if (extension != ".png") return OutputKind::grid;
  if (plan.output.strip) return OutputKind::strip;
  if (plan.count() > 1 && !has_number_slot(path, plan.count())) {
    if (plan.output.color_regions)
      refuse("`color_regions` needs a picture for each cave; put {{}} in the name {}", path);
    return OutputKind::sheet;
  }
  return plan.output.color_regions ? OutputKind::regions : OutputKind::grid;
}

void plan_outputs(CavePlan& plan, std::optional<Key> checkpoint_setting) {
  const OutputOptions& output = plan.output;
  for (const std::string& path : output.paths) {
    if (path == "-" && plan.recipe.size.is_3d())
      refuse("`output=-` prints flat text, and the cave is {}; use .npy or .h5", to_string(plan.recipe.size));
    if (path == "-") continue;
    const OutputKind kind = kind_of_output(path, plan);
    const bool of_all_steps =
        kind == OutputKind::page || (kind == OutputKind::animation && plan.count() == 1 && !plan.recipe.size.is_3d());
    if (of_all_steps && (plan.recipe.total_steps() > max_steps_shown || checkpoint_setting)) {
      refuse("{}: {} shows at most {} steps of an uninterrupted run; use fewer steps, and leave out {}", path,
             kind == OutputKind::page ? "a page" : "a GIF", max_steps_shown,
             named(checkpoint_setting.value_or(key::checkpoint)));
    }
    plan.files.push_back({path, kind});
  }
  if (output.strip && !plan.writes(OutputKind::strip)) refuse("`strip` needs `output=FILE.png`");
  if (output.color_regions && !plan.writes(OutputKind::regions)) refuse("`color_regions` needs `output=FILE.png`");
  const auto is_overview = [](const PlannedOutput& file) {
    return file.kind == OutputKind::grid && extension_of(file.path) == ".png";
  };
  if (output.shrink > 1 && (plan.writes(OutputKind::sheet) || std::ranges::none_of(plan.files, is_overview)))
    refuse("`shrink` needs `output=FILE.png`{}",
           plan.count() > 1 ? ", with {} in its name for each cave's number" : "");
  if (output.smooth && std::ranges::count(output.paths, ".glb", extension_of) == 0)
    refuse("`smooth` needs `output=FILE.glb`");
  if (output.autotile != 0 && std::ranges::count(output.paths, ".tmx", extension_of) == 0)
    refuse("`autotile` needs `output=FILE.tmx`");
  if (!output.tileset.empty() && std::ranges::count(output.paths, ".tmx", extension_of) == 0)
    refuse("`tileset` needs `output=FILE.tmx`");
}

/// Unless checkpoints are asked for, a cave is a long job only if it has more steps than can be streamed.
Execution choose_execution(const CavePlan& plan, const CaveRequest& request) {
  if (request.checkpoint_setting()) return Execution::saved;
  if (plan.shows_steps()) return Execution::held;
  const Needs needs = request.needs();
  if (can_stream(plan.recipe)) return needs.held || needs.whole_grid ? Execution::held : Execution::streamed;
  return needs.no_checkpoint ? Execution::held : Execution::saved;
}

}  // namespace

bool CavePlan::writes(OutputKind kind) const { return std::ranges::count(files, kind, &PlannedOutput::kind) > 0; }

bool CavePlan::films_steps() const {
  return writes(OutputKind::strip) || (count() == 1 && writes(OutputKind::animation) && !recipe.size.is_3d());
}

CavePlan plan_cave(const CaveRequest& request, bool started) {
  CavePlan plan(request);
  plan_outputs(plan, request.checkpoint_setting());
  plan.execution = choose_execution(plan, request);

  if (const std::optional<Key> whole = request.needs().whole_grid) require_room_for_whole(plan, *whole);
  if (plan.output.measure) require_measurable(plan.recipe.size, plan.shape.connectivity);
  if (plan.execution == Execution::streamed) {
    if (plan.file() == nullptr) require_room_to_stream(plan.recipe);
  } else if (!started) {
    require_room_to_step(plan.recipe);
  }
  return plan;
}

}  // namespace doline
