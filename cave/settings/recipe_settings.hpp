// The settings of a recipe.
#pragma once

#include "cave/recipe.hpp"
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
inline constexpr Key edge{"edge"};
inline constexpr Key window{"window"};
}  // namespace key

inline constexpr std::string_view recipe_group = "The recipe";
inline constexpr std::string_view stage_placeholder = "'RULE xSTEPS [sparse=N]'";
inline constexpr std::string_view stages_have_their_own = "each stage has its own rule and steps";

[[nodiscard]] Settings settings_of(Recipe& recipe);
[[nodiscard]] Setting edge_setting(Edge& edge);

/// `apply` gets the stages, fill and edge of the recipe that is named.
[[nodiscard]] Setting recipe_preset_setting(std::string help, std::function<void(const Recipe&)> apply);

/// The settings that bear on the cave.
[[nodiscard]] Record record_of(Recipe recipe);

}  // namespace doline
