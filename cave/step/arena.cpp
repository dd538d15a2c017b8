#include "cave/step/arena.hpp"

#include "cave/step/backend.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

BitGrid draw_cave_arena(Extent size, Seed key) {
  const Context context;
  const Backend& backend = backend_of(context);
  for (std::int64_t attempt = 0;; ++attempt) {
    BitGrid cave = backend.make(
        {.size = size, .fill = 0.35, .window = Point(), .seed = random_bits(key, Purpose::arena, {attempt})[0]},
        context);
    if (2 * backend.count(cave).walls <= size.cells()) return cave;
  }
}

}  // namespace doline
