#include "evolve/kind/edits.hpp"

#include <array>

namespace doline {

std::string to_string(Edits edits) {
  constexpr std::array names{"crossover", "insertion", "deletion", "redraw", "operand", "term",  "guard",
                             "loop",      "scan",      "image",    "block",  "point",   "habit", "architecture"};
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (((edits.bits >> i) & 1) != 0) text += (text.empty() ? "" : ", ") + std::string(names[i]);
  }
  return text;
}

}  // namespace doline
