// From the settings and the caller's grids to a cave.
#pragma once

#include <span>

#include "capi/doline.h"
#include "cave/make/cave_maker.hpp"

namespace doline::capi {

/// Throws InputError.
[[nodiscard]] MadeCave make_from_settings(std::string_view settings, std::span<const doline_grid> grids);

}  // namespace doline::capi
