#include "run/cave/cave_request.hpp"

#include "cave/regions/measurer.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Needs CaveRequest::needs() const {
  return (reads_file() ? needs_of(file) : needs_of(noise)) | needs_of(steps) | needs_of(shape) | needs_of(output);
}

std::optional<Key> CaveRequest::checkpoint_setting() const {
  return run.checkpoint.empty() ? checkpoint_setting_in(given) : key::checkpoint;
}

Settings settings_of(CaveRequest& request) {
  return settings_of(request.recipe, request.written) + settings_of(request.file) + settings_of(request.steps) +
         settings_of(request.noise) + settings_of(request.shape, request.noise) + settings_of(request.output) +
         settings_of(request.run, "steps");
}

bool asks_for_steps(const Given& given) { return given.contains_any({key::steps, key::rule, key::stage, key::preset}); }

void check(CaveRequest request) {
  check_steps(request.recipe);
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

void bind_lattice(CaveRequest& request, std::optional<Lattice> otherwise) {
  bind_lattice(request.recipe, request.written, otherwise);
  check(request.recipe);
  const Lattice lattice = request.recipe.lattice();
  request.shape.connectivity =
      connectivity_on(lattice, request.shape.connectivity, request.given.contains(key::connectivity));
  const auto refuse_if = [&](bool unsuited, std::string_view what) {
    if (unsuited) refuse("{} is not for {}; leave it out", marked(what), to_string(lattice));
  };
  const bool is_square = !lattice.is_hex() && !lattice.is_3d();
  const OutputOptions& output = request.output;
  refuse_if(!is_square && request.noise.chunk, "`chunk`");
  refuse_if(!is_square && request.shape.shaping.passage_width > 1, "a `passage_width` above 1");
  if (lattice.is_3d() && output.shrink > 1)
    refuse("`shrink` draws flat caves, and this one is {}; cut out a part with `window`",
           to_string(request.recipe.size));
  refuse_if(lattice.is_3d() && output.strip, "`strip`");
  refuse_if(lattice.is_3d() && output.color_regions, "`color_regions`");
  refuse_if(lattice.is_3d() && request.file.scale > 1, "`input_scale`");
}

}  // namespace doline
