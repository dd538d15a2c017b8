// Setting a program's scans up for the kernels.
#pragma once

#include <vector>

#include "evolve/classic/machine.hpp"
#include "evolve/classic/scan_code.hpp"

namespace doline {

struct CompiledScans {
  std::vector<ScanCode> scans{};
  std::vector<GuardWord> words{};
  std::vector<std::int16_t> beginning{};
  int leading = 0;
  std::vector<ScanLanes> lanes{};

  /// It is valid while this lives.
  [[nodiscard]] ScansCode code() const {
    return {scans.data(), words.data(), beginning.data(), static_cast<int>(scans.size()), leading, lanes.data()};
  }
};

[[nodiscard]] CompiledScans compile_scans(const ClassicCode& program);

}  // namespace doline
