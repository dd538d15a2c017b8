// Cutting a cave of few steps into slabs, which are made apart from one another, each from its own noise. A layer is a
// row of a flat cave, and a slice of one in three dimensions.
#pragma once

#include <functional>

#include "cave/recipe.hpp"
#include "kernels/context.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {

[[nodiscard]] inline std::int64_t layers_of(Extent size) { return size.is_3d() ? size.depth : size.height; }

[[nodiscard]] inline Extent with_layers(Extent size, std::int64_t layers) {
  (size.is_3d() ? size.depth : size.height) = layers;
  return size;
}

/// Some layers of a cave with their halo. Where that is cut from the cave, each step spoils one more layer of it,
/// whatever is taken to lie beyond.
struct Slab {
  /// The recipe is one that `can_stream`. On hexagons, `first` is even.
  Slab(const Recipe& recipe, std::int64_t first, std::int64_t layers);

  struct NoisePart {
    Area area;   ///< Whole layers of the slab.
    Point from;  ///< In the endless noise, at a multiple of 64 columns.
  };

  Extent size;
  Edge edge;
  std::vector<NoisePart> noise;
  Area kept;
  std::int64_t top;  ///< The row of the cave at which that begins.
};

/// What a slab has beyond its own layers, on each side.
[[nodiscard]] std::int64_t halo_of(const Recipe& recipe);

/// The bytes of one layer of a slab, at most.
[[nodiscard]] double layer_bytes(const Recipe& recipe);

/// The layers of each slab but the last, so that a slab takes about `usual_bytes`, and with its halo at most
/// `most_bytes`.
[[nodiscard]] std::int64_t slab_layers(const Recipe& recipe, double usual_bytes, double most_bytes);

/// These two are as those of bands.hpp, for the lattices that tiles cannot step.
void require_room_for_slabs(const Recipe& recipe);
Tally stream_slabs(const Recipe& recipe, Isa isa, const Context& context, const std::function<void(const Band&)>& take);

}  // namespace doline
