#include "kernels/base/refuse.hpp"

#include <algorithm>

namespace doline {

std::string marked(std::string_view text) {
  std::string result(text);
  std::ranges::replace(result, '`', setting_mark);
  return result;
}

std::string named(std::string_view setting) { return setting_mark + std::string(setting) + setting_mark; }

std::string format_marked(fmt::string_view pattern, fmt::format_args args) {
  return fmt::vformat(marked({pattern.data(), pattern.size()}), args);
}

}  // namespace doline
