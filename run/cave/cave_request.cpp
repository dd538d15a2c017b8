#include "run/cave/cave_request.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

Needs CaveRequest::needs() const { return needs_of(*this) | needs_of(output); }

std::optional<Key> CaveRequest::checkpoint_setting() const {
  return run.checkpoint.empty() ? checkpoint_setting_in(given) : key::checkpoint;
}

Settings settings_of(CaveRequest& request) {
  return settings_of(static_cast<CaveDesign&>(request)) + settings_of(request.output) +
         settings_of(request.run, "steps");
}

void check(CaveRequest request) {
  check_steps(request.recipe);
  check(request.output.look);
  check_ranges(settings_of(request));
  const Needs needs = request.needs();
  require_needs_met(request, needs);
  if (const auto saving = request.checkpoint_setting(); saving && needs.no_checkpoint) {
    refuse("{} cannot be used with {}, since a checkpoint stores only the steps of a single, unshaped cave",
           named(*saving), named(*needs.no_checkpoint));
  }
  if (!request.run.checkpoint.empty() && request.noise.wall_share)
    refuse("`checkpoint` cannot be used with `wall_share`, since a checkpoint stores a cave of one fixed fill");
}

void bind_lattice(CaveRequest& request, std::optional<Lattice> otherwise) {
  bind_lattice(static_cast<CaveDesign&>(request), otherwise);
  const Lattice lattice = request.recipe.lattice();
  const OutputOptions& output = request.output;
  if ((lattice.is_hex() || lattice.is_3d()) && output.autotile != 0) refuse_on(lattice, "`autotile`");
  if (!lattice.is_3d()) return;
  if (output.shrink > 1)
    refuse("`shrink` draws flat caves, and this one is {}; cut out a part with `window`",
           to_string(request.recipe.size));
  if (output.strip) refuse_on(lattice, "`strip`");
  if (output.color_regions) refuse_on(lattice, "`color_regions`");
}

}  // namespace doline
