// Refusing work that cannot fit, before it starts.
#pragma once

#include <string_view>

namespace doline {

/// Throws Unsupported, with both amounts, unless `bytes` fit. `what` begins the message and `mend` ends it.
void require_memory(double bytes, std::string_view what, std::string_view mend = "use a smaller size");

}  // namespace doline
