#include "run/cave/cave_request.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

Needs CaveRequest::needs() const {
  return (reads_file() ? needs_of(file) : needs_of(noise)) | needs_of(steps) | needs_of(shape) | needs_of(output);
}

std::optional<Key> CaveRequest::checkpoint_setting() const {
  return run.checkpoint.empty() ? checkpoint_setting_in(given) : key::checkpoint;
}

Settings settings_of(CaveRequest& request) {
  return settings_of(request.recipe) + settings_of(request.file) + settings_of(request.steps) +
         settings_of(request.noise) + settings_of(request.shape, request.noise) + settings_of(request.output) +
         settings_of(request.run, "steps");
}

bool asks_for_steps(const Given& given) { return given.contains_any({key::steps, key::rule, key::stage, key::preset}); }

void check(CaveRequest request) {
  check(request.recipe);
  check(request.output.look);
  check_ranges(settings_of(request));
  const Needs needs = request.needs();
  if (request.recipe.window && needs.whole_grid) {
    refuse("{} excludes `window`, since it needs the whole cave and windows would no longer join; see `chunk`",
           named(*needs.whole_grid));
  }
  if (request.noise.chunk && needs.own_edges)
    refuse("`chunk` excludes {}, since a chunk must join its neighbours in an endless world", named(*needs.own_edges));
  if (request.noise.chunk && request.recipe.settles())
    refuse("`chunk` excludes `steps=settle`, since an endless cave has no last change");
  if (const auto saving = request.checkpoint_setting(); saving && needs.no_checkpoint) {
    refuse("{} excludes {}, since a folder holds the plain steps of one cave", named(*saving),
           named(*needs.no_checkpoint));
  }
  if (!request.run.checkpoint.empty() && request.noise.wall_share)
    refuse("`checkpoint` excludes `wall_share`, since a run has one fill");
}

}  // namespace doline
