#include "cave/step/arena.hpp"

#include "cave/cave.hpp"
#include "kernels/grid/digest.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

BitGrid draw_cave_arena(Extent size, Seed key) {
  for (std::int64_t attempt = 0;; ++attempt) {
    BitGrid cave = make_cave(
        {.size = size, .fill = 0.35, .window = Point(), .seed = random_bits(key, Purpose::arena, {attempt})[0]});
    if (2 * tally(cave, Isa::scalar).walls <= size.cells()) return cave;
  }
}

}  // namespace doline
