// The settings of a sweep.
#pragma once

#include "cave/settings/recipe_settings.hpp"
#include "cave/sweep.hpp"

namespace doline {

namespace key {
inline constexpr Key rules{"rules"};
inline constexpr Key measure{"measure"};
inline constexpr Key min_connected{"min_connected"};
inline constexpr Key threshold{"threshold"};
}  // namespace key

[[nodiscard]] Settings settings_of(SweepOptions& options);

}  // namespace doline
