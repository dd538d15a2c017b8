// Reading the facts that PngWriter stores in a picture.
#pragma once

#include <string_view>

#include "settings/record.hpp"

namespace doline {

/// Empty if it has none. Other programs may have compressed the text, or moved it behind the pixels, where libpng finds
/// it too late. Throws InputError, also if any chunk is cut short.
[[nodiscard]] Record png_facts(std::string_view bytes);

}  // namespace doline
