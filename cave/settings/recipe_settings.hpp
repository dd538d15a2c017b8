// The settings of a recipe.
#pragma once

#include "cave/recipe.hpp"
#include "cave/settings/lattice_settings.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key size{"size"};
inline constexpr Key preset{"preset"};
inline constexpr Key stage{"stage"};
inline constexpr Key rule{"rule"};
inline constexpr Key fill{"fill"};
inline constexpr Key steps{"steps"};
inline constexpr Key max_steps{"max_steps"};
inline constexpr Key max_period{"max_period"};
inline constexpr Key edge{"edge"};
inline constexpr Key window{"window"};
inline constexpr Key activity{"activity"};
}  // namespace key

inline constexpr std::string_view recipe_group = "The recipe";
inline constexpr std::string_view stage_placeholder = "'RULE xSTEPS [sparse=N]'";
inline constexpr std::string_view stages_have_their_own = "each stage has its own rule and steps";

/// A recipe's settings as they were written, as far as they wait for its lattice.
struct WrittenRecipe {
  LatticeChoice choice{};  ///< With a rule for each stage, if those were written.
  bool has_preset = false;
  bool has_fill = false;
};

/// For a recipe that is stored, whose rules name their lattice.
[[nodiscard]] Settings settings_of(Recipe& recipe);

/// For one that a user writes. `bind_lattice` must follow.
[[nodiscard]] Settings settings_of(Recipe& recipe, WrittenRecipe& written);

/// Reads the rules on the lattice that was chosen, and gives what was not written that lattice's defaults. `otherwise`
/// is the lattice of the recipe's input. Throws InputError.
void bind_lattice(Recipe& recipe, const WrittenRecipe& written, std::optional<Lattice> otherwise = {});

/// That part of `check` which needs no lattice.
void check_steps(Recipe recipe);

/// Throws InputError unless a window can start there.
void check_window(Point corner, Lattice lattice);

[[nodiscard]] Setting edge_setting(Edge& edge);

/// `settles` tells whether it applies.
[[nodiscard]] Setting max_period_setting(int& max_period, std::function<bool()> settles);

/// `apply` gets the stages, fill and edge of the recipe that is named.
[[nodiscard]] Setting recipe_preset_setting(std::string help, std::function<void(const Recipe&)> apply);

/// The settings that bear on the cave.
[[nodiscard]] Record record_of(Recipe recipe);

}  // namespace doline
