#pragma once

namespace doline {

/// The program's version, such as "1.2.3".
[[nodiscard]] const char* version();

}  // namespace doline
