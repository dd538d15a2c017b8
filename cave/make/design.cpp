#include "cave/make/design.hpp"

#include "cave/regions/labels.hpp"
#include "cave/step/chunk.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Settings settings_of(CaveDesign& design) {
  return settings_of(design.recipe, design.written) + settings_of(design.file) + settings_of(design.steps) +
         settings_of(design.noise) + settings_of(design.shape, design.noise);
}

Needs needs_of(const CaveDesign& design) {
  return (design.reads_file() ? needs_of(design.file) : needs_of(design.noise)) | needs_of(design.steps) |
         needs_of(design.shape);
}

void require_needs_met(const CaveDesign& design, const Needs& needs) {
  if (design.recipe.window && needs.whole_grid) {
    refuse(
        "{} cannot be used with `window`, since it needs the whole cave, and neighbouring windows would no longer "
        "match; see `chunk`",
        named(*needs.whole_grid));
  }
  if (design.noise.chunk && needs.own_edges)
    refuse("`chunk` cannot be used with {}, since a chunk must join its neighbours in an infinite world",
           named(*needs.own_edges));
  if (design.noise.chunk && design.recipe.settles())
    refuse("`chunk` cannot be used with `steps=settle`, since an infinite cave never stops changing everywhere");
}

bool asks_for_steps(const Given& given) { return given.contains_any({key::steps, key::rule, key::stage, key::preset}); }

void refuse_on(Lattice lattice, std::string_view setting) {
  refuse("{} does not apply to {}; leave it out", marked(setting), to_string(lattice));
}

void bind_lattice(CaveDesign& design, std::optional<Lattice> otherwise) {
  bind_lattice(design.recipe, design.written, otherwise);
  check(design.recipe);
  const Lattice lattice = design.recipe.lattice();
  ShapeOptions& shape = design.shape;
  shape.connectivity = connectivity_on(lattice, shape.connectivity, design.given.contains(key::connectivity));
  if (!lattice.is_hex() && !lattice.is_3d()) return;
  if (design.noise.chunk) refuse_on(lattice, "`chunk`");
  if (shape.shaping.passage_width > 1) refuse_on(lattice, "a `passage_width` above 1");
  if (shape.shaping.clearance > 1) refuse_on(lattice, "a `clearance` above 1");
  if (lattice.is_3d() && shape.outlines) refuse_on(lattice, "`outlines`");
  if (lattice.is_3d() && design.file.scale > 1) refuse_on(lattice, "`input_scale`");
}

BitGrid centred(BitGrid grid, Extent size, const std::string& name, bool hex) {
  const Extent own = grid.size();
  if (grid.empty() || own == size) return grid;
  if (size.is_3d() != own.is_3d())
    refuse("{} is {}, but the cave is {}; give a `size` with the same number of dimensions, or leave it out", name,
           to_string(own), to_string(size));
  if (size.depth < own.depth || size.width < own.width || size.height < own.height) {
    refuse("`size={}` is smaller than the {} of {}; give a larger size, or leave it out", to_string(size),
           to_string(own), name);
  }
  BitGrid larger(size);
  larger.paste(
      grid, {{}, own},
      {(size.width - own.width) / 2, (size.height - own.height) / 2 & (hex ? ~1 : ~0), (size.depth - own.depth) / 2});
  return larger;
}

CaveMaterials read_materials(CaveDesign& design, const MaterialReaders& read) {
  CaveMaterials materials;
  for (const StampOrder& stamp : design.steps.stamps) materials.stamps.push_back(read.stamp(stamp.name));
  if (!design.noise.fill_map.empty()) materials.fill_map = read.fill_map(design.noise.fill_map);
  const std::string& name = design.steps.mask;
  if (name.empty()) return materials;

  Pins pins = read.mask(name);
  Extent& size = design.recipe.size;
  if (!design.given.contains(key::size) && !design.reads_file()) {
    size = pins.wall.size();
    design.written.choice.dimensions = size.is_3d() ? 3 : 2;
  }
  const bool hex = design.written.choice.lattice(design.recipe.lattice()).is_hex();
  materials.mask = {centred(std::move(pins.wall), size, name, hex), centred(std::move(pins.floor), size, name, hex)};
  return materials;
}

MakingPlan::MakingPlan(const CaveDesign& design)
    : recipe(design.recipe), source(design.source()), steps(design.steps), shape(design.shape) {
  if (!design.noise.chunk) return;
  recipe.window = chunk_corner(*design.noise.chunk, recipe.size);
  shape.shaping.connect = true;
}

/// Rows count as well as cells, since a narrow cave takes a word and a few numbers for each.
void require_room_for_whole(const MakingPlan& plan, Key setting) {
  const Extent size = plan.recipe.size;
  const bool connects = plan.shape.shaping.connect || plan.shape.shaping.clearance > 1;
  const std::int64_t framed = size.cells() > max_labelled_cells ? INT64_MAX : size.grown(1).cells();
  if (size.cells() > max_labelled_cells || ((connects || plan.shape.spawn) && framed > UINT32_MAX)) {
    refuse("{} needs the whole cave at once, and {} is {}; use a smaller size, or `chunk`", named(setting),
           to_string(size), size.cells() > max_labelled_cells ? "over 2^31 cells" : "too long and narrow");
  }
  const std::int64_t bytes = 2 * size.cells() + 24 * size.rows() + (connects ? 9 * framed : 0);
  require_memory(static_cast<double>(bytes), named(setting) + ", which needs the whole cave at once,",
                 marked("use a smaller size, or `chunk`"));
}

}  // namespace doline
