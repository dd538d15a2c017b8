// A classic program as the kernels take it.
#pragma once

#include "evolve/classic/automaton_walk.hpp"
#include "evolve/classic/scan_code.hpp"

namespace doline {

struct ClassicPlayerCode : PlayerCode {
  ClassicCode program;
  AutomatonCode automaton;  ///< Only of a program without scans.
  ScansCode scans;
};

}  // namespace doline
