// A rule as a few gates of three inputs, which a GPU runs at one instruction each.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "kernels/rule.hpp"

namespace doline {

/// The first signals are the count of kernels/grid/circuits.hpp: ones, carry, twos, fours, and then the cell.
inline constexpr int circuit_inputs = 5;

struct Gate {
  std::array<int, 3> inputs;  ///< Each gate's output is the next signal after those before it.
  unsigned table;             ///< Bit 4a + 2b + c is its output for the inputs a, b and c.
};

/// The last gate gives the next cell. A search finds three gates for Life and the classic cave rules, and no rule takes
/// more than six. It takes up to some hundredths of a second.
[[nodiscard]] std::vector<Gate> circuit_for(Rule rule);

/// The function `own_rule` of strips.cl.
[[nodiscard]] std::string source_of(const std::vector<Gate>& circuit);

}  // namespace doline
