#include "cave/step/drift.hpp"

#include "kernels/grid/noise.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

void drift(CaveState& noise, double share, std::int64_t frame, Isa isa) {
  const Recipe& recipe = noise.recipe;
  BitGrid& grid = noise.grid;
  const Point from = noise.corner();
  const auto seeds = random_bits(recipe.seed, Purpose::drift, {frame});
  const BitGrid redrawn = noise_grid(grid.size(), from, {seeds[0], share}, isa);
  const BitGrid fresh = noise_grid(grid.size(), from, {seeds[1], recipe.fill}, isa);
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    for (std::int64_t i = 0; i < grid.row_words(); ++i)
      grid.row(y)[i] ^= (grid.row(y)[i] ^ fresh.row(y)[i]) & redrawn.row(y)[i];
  }
}

}  // namespace doline
