// The settings of shaping.
#pragma once

#include "cave/shape.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key border{"border"};
inline constexpr Key min_region{"min_region"};
inline constexpr Key min_island{"min_island"};
inline constexpr Key keep_largest{"keep_largest"};
inline constexpr Key connect{"connect"};
inline constexpr Key passage_width{"passage_width"};
inline constexpr Key clearance{"clearance"};
}  // namespace key

[[nodiscard]] Settings settings_of(Shaping& shaping);

}  // namespace doline
