// Random caves on the lattices other than the classic one.
#pragma once

#include "tests/support/naive_cave.hpp"

namespace doline::naive {

/// They come round in turn: hexagons, four neighbours, 26 and 6 in three dimensions, a wide square and a diamond.
inline Lattice lattice_numbered(int number, Dice& dice) {
  using enum Neighborhood;
  const int radius = dice.pick({2, 2, 3, 5, static_cast<int>(dice.between(2, max_radius))});
  const std::array all{Lattice(hex),           Lattice(von_neumann),
                       Lattice(moore, 1, 3),   Lattice(von_neumann, 1, 3),
                       Lattice(moore, radius), Lattice(von_neumann, radius)};
  return all.at(static_cast<std::size_t>(number) % all.size());
}

/// Those with a circuit of their own come up often.
inline Rule random_rule(Dice& dice, Lattice lattice) {
  const int most = lattice.neighbours();
  const auto limit = [&] { return static_cast<int>(dice.between(most / 4, most - most / 4)); };
  const std::int64_t kind = dice.between(0, 4);
  if (kind == 0) return usual_recipe(lattice).stages[0].rule;
  if (kind == 1) return threshold_rule(limit(), limit(), lattice);
  if (lattice.is_wide()) {
    const auto range = [&] {
      return CountRange{static_cast<std::uint16_t>(dice.between(0, most / 2)),
                        static_cast<std::uint16_t>(dice.between(most / 2, most))};
    };
    return {0, 0, lattice, range(), range()};
  }
  if (kind == 2 && !lattice.is_3d())
    return parse_rule(lattice.is_hex() ? dice.pick({"B245/S3H", "B2/S34H"}) : "B13/S012V");
  const auto counts = [&] { return static_cast<std::uint32_t>(dice.between(0, (2 << most) - 1)); };
  return {counts(), counts(), lattice};
}

/// A size that suits the lattice and the edge, and is quick for the reference.
inline Extent awkward_size(Dice& dice, Lattice lattice, Edge edge) {
  Extent size = awkward_size(dice);
  if (lattice.is_3d() || lattice.is_wide()) (size.width < size.height ? size.width : size.height) = dice.between(1, 6);
  if (lattice.is_3d()) size.depth = dice.between(1, 5);
  if (lattice.is_3d() && dice.between(0, 3) == 0) std::swap(size.height, size.depth);
  if (lattice.is_hex() && edge == Edge::wrap) size.height += size.height % 2;
  return size;
}

inline Recipe random_recipe(Dice& dice, Lattice lattice, std::int64_t most_steps) {
  const Edge edge = random_edge(dice);
  Recipe recipe{.size = awkward_size(dice, lattice, edge),
                .stages = {},
                .fill = dice.pick({0.3, 0.48, 0.5, 0.6}),
                .edge = edge,
                .seed = dice.bits()};
  for (std::int64_t stages = dice.pick({1, 1, 2}), i = 0; i < stages; ++i)
    recipe.stages.push_back({random_rule(dice, lattice), dice.between(1, most_steps)});
  return recipe;
}

inline Point random_window(Dice& dice, Lattice lattice) {
  return {dice.between(-200, 200), 2 * dice.between(-99, 99), lattice.is_3d() ? dice.between(-99, 99) : 0};
}

}  // namespace doline::naive
