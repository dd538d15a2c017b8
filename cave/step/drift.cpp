#include "cave/step/drift.hpp"

#include "cave/step/backend.hpp"
#include "kernels/grid/noise.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

void drift(CaveState& noise, double share, std::int64_t frame, const Context& context) {
  const Recipe& recipe = noise.recipe;
  BitGrid& grid = noise.grid;
  const Point from = noise.corner();
  const auto seeds = random_bits(recipe.seed, Purpose::drift, {frame});
  const BitGrid redrawn = backend_of(context).fill(grid.size(), from, {seeds[0], share}, context);
  const BitGrid fresh = backend_of(context).fill(grid.size(), from, {seeds[1], recipe.fill}, context);
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    for (std::int64_t i = 0; i < grid.row_words(); ++i)
      grid.row(y)[i] ^= (grid.row(y)[i] ^ fresh.row(y)[i]) & redrawn.row(y)[i];
  }
}

}  // namespace doline
