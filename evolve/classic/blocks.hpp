// A classic program as a list of blocks, each of which can be copied, moved or dropped without breaking a jump.
#pragma once

#include <vector>

#include "evolve/classic/scan.hpp"

namespace doline {

/// A scan, or else a shortest run of instructions that no jump enters or leaves, except to restart the program.
struct CodeBlock {
  /// In `code`, the target of a jump to the start of the program. Other targets count from the block's own start.
  static constexpr int restart = -1;

  std::optional<Scan> scan{};
  std::vector<Instruction> code{};  ///< Empty for a scan.

  [[nodiscard]] int length() const { return scan ? length_of(*scan) : static_cast<int>(code.size()); }

  friend bool operator==(const CodeBlock&, const CodeBlock&) = default;
};

[[nodiscard]] std::vector<CodeBlock> blocks_of(const Program& classic);

/// The reverse.
[[nodiscard]] std::vector<Instruction> code_of(const std::vector<CodeBlock>& blocks, int origin);

/// Without the instructions that no jump can lead to. It plays the same moves, and burns the same fuel.
[[nodiscard]] Program reachable_part(const Program& classic);

}  // namespace doline
