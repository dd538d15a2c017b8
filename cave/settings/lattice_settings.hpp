// Choosing the lattice. A rule such as 13,13 has a meaning only on one, and any layer of the settings may pick that, by
// `size`, `neighborhood`, `radius` or a rule's notation. So rules are kept as text until all layers are in.
#pragma once

#include <optional>

#include "cave/recipe.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key neighborhood{"neighborhood"};
inline constexpr Key radius{"radius"};
}  // namespace key

[[nodiscard]] Settings lattice_settings(std::optional<Neighborhood>& neighborhood, int& radius);

/// Reads a rule whose lattice is not yet known: on the usual one, or else on the widest. Throws InputError if it is a
/// rule on none.
[[nodiscard]] RuleAndFill parse_on_any_lattice(std::string_view rule);

/// The rule of a stage's text.
[[nodiscard]] std::string_view rule_in_stage(std::string_view stage);

/// What has been said of a lattice.
struct LatticeChoice {
  std::optional<Neighborhood> neighborhood{};
  int radius = 0;                    ///< 0 if it is not given.
  std::vector<std::string> rules{};  ///< As written.
  std::optional<int> dimensions{};   ///< Of the size, if there is one.

  /// `otherwise` gives all that is left open. Throws InputError if two of them disagree.
  [[nodiscard]] Lattice lattice(Lattice otherwise = {}) const;
};

}  // namespace doline
