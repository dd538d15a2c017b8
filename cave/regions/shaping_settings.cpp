#include "cave/regions/shaping_settings.hpp"

namespace doline {

Settings settings_of(Shaping& shaping) {
  return {
      integer_setting(key::border, shaping.border, 0, max_side, "Add a solid rim this thick, which passages never cut"),
      integer_setting(key::min_region, shaping.min_region, 0, max_cells, "Fill floor regions of fewer cells than this"),
      integer_setting(key::min_island, shaping.min_island, 0, max_cells,
                      "Remove wall islands of fewer cells than this"),
      switch_setting(key::keep_largest, shaping.keep_largest, "Fill all floor regions but the largest"),
      switch_setting(key::connect, shaping.connect, "Dig short passages until the floor is one region"),
      integer_setting(key::passage_width, shaping.passage_width, 1, 32,
                      "The width of the passages that `connect` digs, and of a chunk's doors"),
      integer_setting(key::clearance, shaping.clearance, 0, 32,
                      "Widen the cave until a body of NxN cells can travel between all places where it fits"),
  };
}

}  // namespace doline
