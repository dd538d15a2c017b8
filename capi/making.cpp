#include "capi/making.hpp"

#include <algorithm>

#include "capi/settings_text.hpp"
#include "cave/make/wall_share.hpp"
#include "kernels/base/refuse.hpp"

namespace doline::capi {
namespace {

/// So that a cell's index fits the interface's numbers, and a byte for each fits WebAssembly's memory.
constexpr std::int64_t most_cells = std::int64_t{1} << 30;

void require_small_enough(Extent size) {
  check_extent(size);
  if (size.cells() > most_cells)
    refuse("{} has over 2^30 cells; use `chunk` to make a large world in parts", to_string(size));
}

/// One of the caller's grids.
class CallersGrid {
 public:
  /// Throws InputError unless there is a sound one of that name.
  CallersGrid(std::span<const doline_grid> grids, const std::string& name) : name_(name) {
    const auto found =
        std::ranges::find_if(grids, [&](const doline_grid& grid) { return grid.name != nullptr && name == grid.name; });
    if (found == grids.end())
      refuse("there is no grid named {}; the library reads no files, so pass the grid in memory", in_quotes(name));
    size_ = {found->width, found->height, found->depth};
    blame(in_quotes(name), [&] { require_small_enough(size_); });
    if (found->cells == nullptr) refuse("{} has no cells", in_quotes(name));
    cells_ = {found->cells, static_cast<std::size_t>(size_.cells())};
  }

  [[nodiscard]] BitGrid walls() const {
    return where([](std::uint8_t cell) { return cell != DOLINE_FLOOR; });
  }

  [[nodiscard]] Pins pins() const {
    if (const int highest = std::ranges::max(cells_); highest > DOLINE_FREE)
      refuse("{} has a cell with the value {}; use 0 for floor, 1 for wall and 2 for free", in_quotes(name_), highest);
    return {where([](std::uint8_t cell) { return cell == DOLINE_WALL; }),
            where([](std::uint8_t cell) { return cell == DOLINE_FLOOR; })};
  }

  [[nodiscard]] FillMap fills() const {
    if (size_.is_3d()) refuse("`fill_map` is a flat picture, but {} is {}", in_quotes(name_), to_string(size_));
    FillMap map{size_, std::vector<double>(cells_.size())};
    std::ranges::transform(cells_, map.fills.begin(), fill_of_grey);
    return map;
  }

 private:
  template <class Test>
  [[nodiscard]] BitGrid where(Test test) const {
    BitGrid grid(size_);
    const std::uint8_t* cell = cells_.data();
    for (std::int64_t y = 0; y < grid.height(); ++y) {
      for (std::int64_t x = 0; x < grid.width(); ++x) grid.row(y)[x / 64] |= std::uint64_t{test(*cell++)} << x % 64;
    }
    return grid;
  }

  std::string name_;
  Extent size_;
  std::span<const std::uint8_t> cells_;
};

CaveState start_from(BitGrid grid, CaveDesign& design) {
  Recipe& recipe = design.recipe;
  if (recipe.window) refuse("the library cannot cut a `window` from an `input`; pass in only the cells that you want");
  if (!design.given.contains(key::size)) recipe.size = grid.size();
  if (!asks_for_steps(design.given)) recipe.stages.front().steps = 0;
  design.written.choice.dimensions = recipe.size.is_3d() ? 3 : 2;
  bind_lattice(design, {});
  require_small_enough(recipe.size);
  return {recipe, centred(std::move(grid), recipe.size, design.file.path, recipe.lattice().is_hex())};
}

}  // namespace

MadeCave make_from_settings(std::string_view settings, std::span<const doline_grid> grids) {
  CaveDesign design;
  const Settings declared = without(settings_of(design), {key::count, key::drift, key::input_scale, key::activity});
  design.given = apply_layers(declared, {parse_settings(settings, declared)});
  const Needs needs = needs_of(design);
  require_needs_met(design, needs);

  CaveState start;
  if (design.reads_file()) start = start_from(CallersGrid(grids, design.file.path).walls(), design);
  require_small_enough(design.recipe.size);
  const auto pins = [&](const std::string& name) { return CallersGrid(grids, name).pins(); };
  CaveMaterials materials =
      read_materials(design, {pins, pins, [&](const std::string& name) { return CallersGrid(grids, name).fills(); }});
  if (!design.reads_file()) bind_lattice(design, {});

  MakingPlan plan(design);
  if (needs.whole_grid) require_room_for_whole(plan, *needs.whole_grid);
  require_room_to_step(plan.recipe);
  const Context context;
  if (design.noise.wall_share) plan.recipe.fill = fill_for_wall_share(plan.recipe, *design.noise.wall_share, context);
  return CaveMaker(plan, std::move(materials), {}, context).next(std::move(start));
}

}  // namespace doline::capi
