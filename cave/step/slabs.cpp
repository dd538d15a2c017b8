#include "cave/step/slabs.hpp"

#include <algorithm>

#include "cave/step/one_step.hpp"
#include "cave/step/tiles.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {
namespace {

Point at_layer(Extent size, std::int64_t layer) { return size.is_3d() ? Point{0, 0, layer} : Point{0, layer}; }

/// A slab that stays in the cache is faster, but one of wide layers may take more.
std::int64_t layers_on_cpu(const Recipe& recipe) {
  const double least_bytes = layer_bytes(recipe) * static_cast<double>(3 * halo_of(recipe) + 2);
  return slab_layers(recipe, 0x1p23, std::max(0x1p28, least_bytes));
}

}  // namespace

std::int64_t halo_of(const Recipe& recipe) {
  return margin_for(recipe.lattice(), reach_of(stages_between(recipe, 0, recipe.total_steps())));
}

double layer_bytes(const Recipe& recipe) {
  Extent size = recipe.window ? recipe.size.grown(halo_of(recipe)) : recipe.size;
  size.width += recipe.window ? 63 : 0;  // Its left margin is rounded up to whole blocks of noise.
  return BitGrid::bytes_for(with_layers(size, 1));
}

std::int64_t slab_layers(const Recipe& recipe, double usual_bytes, double most_bytes) {
  const double each = layer_bytes(recipe);
  const std::int64_t halo = halo_of(recipe);
  const auto fitting = static_cast<std::int64_t>(most_bytes / each) - 2 * halo;
  // So that most of a slab is not halo, and no block of noise is mostly skipped.
  const std::int64_t least = std::max<std::int64_t>(8 * halo, recipe.size.is_3d() ? 1 : 64);
  const std::int64_t unit = margin_for(recipe.lattice(), 1);
  const std::int64_t most = std::max(
      std::min(fitting, std::max(static_cast<std::int64_t>(usual_bytes / each), least)) / unit, std::int64_t{1});
  const std::int64_t units = divide_up(layers_of(recipe.size), unit);
  return std::min(unit * divide_up(units, divide_up(units, most)), layers_of(recipe.size));
}

Slab::Slab(const Recipe& recipe, std::int64_t first, std::int64_t layers)
    : edge(recipe.window ? Edge::open : recipe.edge),
      kept{{}, with_layers(recipe.size, layers)},
      top(with_layers(recipe.size, 1).rows() * first) {
  const std::int64_t halo = halo_of(recipe);
  if (recipe.window) {
    const Point corner = *recipe.window + at_layer(recipe.size, first);
    const std::int64_t skipped = (corner.x - halo) & 63;
    kept.corner = diagonal_in(recipe.size, halo) + Point{skipped, 0};
    size = kept.size.grown(halo);
    size.width += skipped;
    noise = {{{{}, size}, corner - kept.corner}};
    return;
  }
  const std::int64_t all = layers_of(recipe.size);
  const bool cut_torus = edge == Edge::wrap && layers < all;
  const std::int64_t before = cut_torus ? halo : std::min(halo, first);
  const std::int64_t after = cut_torus ? halo : std::min(halo, all - first - layers);
  size = with_layers(recipe.size, before + layers + after);
  kept.corner = at_layer(size, before);
  for_each_wrapped_run(first - before, layers_of(size), all,
                       [&](std::int64_t own, std::int64_t layer, std::int64_t count) {
                         noise.push_back({{at_layer(size, own), with_layers(size, count)}, at_layer(size, layer)});
                       });
}

void require_room_for_slabs(const Recipe& recipe) {
  const auto layers = static_cast<double>(3 * layers_on_cpu(recipe) + 4 * halo_of(recipe));
  require_memory(layers * layer_bytes(recipe), "a cave of " + to_string(recipe.size),
                 marked("make the cave narrower, or make it in parts with `window`"));
}

Tally stream_slabs(const Recipe& recipe, Isa isa, const Context& context,
                   const std::function<void(const Band&)>& take) {
  check(recipe);
  require_room_for_slabs(recipe);
  const Interruptible scope(context);
  const std::int64_t layers = layers_on_cpu(recipe);
  const std::int64_t all = layers_of(recipe.size);
  Tally sum;
  BitGrid grid;
  BitGrid spare;
  BitGrid band(with_layers(recipe.size, layers));
  for (std::int64_t first = 0; first < all; first += layers) {
    const Slab slab(recipe, first, std::min(layers, all - first));
    context.poll({slab.top, recipe.size.rows(), "row"});
    if (grid.size() != slab.size) {
      grid = spare = BitGrid();
      grid = BitGrid(slab.size);
      spare = BitGrid(slab.size);
    }
    for (const auto& [area, from] : slab.noise) fill_in_parallel(grid, area, from, {recipe.seed, recipe.fill}, isa);
    for (std::int64_t step = 0; step < recipe.total_steps(); ++step) {
      step_once(isa, grid, stages_between(recipe, step, 1).front(), slab.edge, spare);
      grid.swap(spare);
    }
    band.paste(grid, slab.kept, {});
    const Band made{band, slab.top, slab.kept.size.rows()};
    sum += tally(made, isa);
    take(made);
  }
  return sum;
}

}  // namespace doline
