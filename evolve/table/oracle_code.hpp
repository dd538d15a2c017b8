// A player that the kernels ask for its moves: plain data only.
#pragma once

#include "evolve/table/codes.hpp"

namespace doline {

struct OracleCode : PlayerCode {
  /// Fills the position's `best`.
  void (*advise)(void* oracle, const PositionCode& position);
  void* oracle;
};

}  // namespace doline
