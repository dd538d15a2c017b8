// A player that the kernels ask for its moves, on a board of one word: plain data only.
#pragma once

#include "evolve/table/codes.hpp"

namespace doline {

struct OracleCode : PlayerCode {
  /// Gives the cells among which it chooses.
  std::uint64_t (*advise)(void* oracle, std::uint64_t mine, std::uint64_t theirs, std::uint64_t empty);
  void* oracle;
};

}  // namespace doline
