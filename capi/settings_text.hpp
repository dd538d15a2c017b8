// Settings in one string, as in "size=81x50 stage='4,4 x3' connect".
#pragma once

#include "settings/layers.hpp"

namespace doline::capi {

/// Throws InputError for an unknown name, a missing value or a quote that is not closed.
[[nodiscard]] Layer parse_settings(std::string_view text, const Settings& settings);

}  // namespace doline::capi
