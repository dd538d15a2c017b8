// Everything that decides a cave's cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "kernels/geometry.hpp"
#include "kernels/rule.hpp"
#include "kernels/values.hpp"

namespace doline {

inline constexpr std::size_t max_stages = 256;
inline constexpr std::int64_t max_stage_steps = 1'000'000'000'000'000;

/// A number of steps that means: until a step equals an earlier one, at most `max_period` steps back.
inline constexpr std::int64_t settle = -1;

inline constexpr int usual_max_period = 1024;

struct Stage {
  Rule rule = threshold_rule(3, 4);
  std::int64_t steps = 7;  ///< Or `settle`, in a recipe of one stage.
  /// If not -1, a cell also becomes wall when the 21 cells of its 5x5 without the corners have at most this many walls.
  int sparse = -1;

  friend bool operator==(const Stage&, const Stage&) = default;
};

/// Reads "4,4 x4 sparse=2": a rule, its steps and, if wanted, its radius-2 limit. The lattice is as for
/// `parse_rule`. Throws InputError.
[[nodiscard]] Stage parse_stage(std::string_view text, Lattice lattice = {});
[[nodiscard]] std::string to_string(const Stage& stage);

struct Recipe {
  Extent size{256, 256};  ///< With a depth if, and only if, the rules are for three dimensions.
  std::vector<Stage> stages{Stage()};
  double fill = 0.4;
  Edge edge = Edge::wall;
  /// The top left of this part of the seed's endless cave, within ±2^62. There is then no edge.
  std::optional<Point> window{};
  std::int64_t max_steps = 10'000;  ///< Where `settle` gives up.
  Seed seed = 0;
  int max_period = usual_max_period;  ///< The longest cycle that `settle` finds: at least 2.

  /// All stages have the same.
  [[nodiscard]] Lattice lattice() const { return stages.front().rule.lattice; }

  [[nodiscard]] bool settles() const { return stages.front().steps == settle; }

  /// Whether one rule and one number of steps say it all.
  [[nodiscard]] bool is_plain() const { return stages.size() == 1 && stages.front().sparse < 0; }

  /// The steps of all stages, or `max_steps` if it settles.
  [[nodiscard]] std::int64_t total_steps() const;
};

/// A rule, steps and a fill that make a good cave on that lattice, and a size that suits it.
[[nodiscard]] Recipe usual_recipe(Lattice lattice);

/// Throws InputError if a field is out of range, or two exclude each other.
void check(Recipe recipe);

/// The stages that cover `count` steps, after the first `done`.
[[nodiscard]] std::vector<Stage> stages_between(const Recipe& recipe, std::int64_t done, std::int64_t count);

}  // namespace doline
