#include "kernels/gpu/strips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "kernels/gpu/rule_circuit.hpp"

namespace doline {
namespace {

/// A strip computes two more rows than it keeps for each step. Taller ones than this would gain little.
constexpr std::int64_t least_strip_rows = 16;
constexpr std::int64_t most_strip_rows = 512;

/// Beyond its halo, by an inner strip: two batches.
constexpr std::int64_t rows_read_ahead = 6;

std::int64_t strip_rows(std::int64_t columns, std::int64_t height, std::int64_t busy_items) {
  const std::int64_t rows = std::clamp(columns * height / busy_items, least_strip_rows, most_strip_rows);
  return divide_up(height, divide_up(height, rows));
}

}  // namespace

Strips::Strips(Extent size, int steps, std::int64_t busy_items)
    : columns(divide_up(64 * divide_up(size.width, 64), kept_width)),
      rows(strip_rows(columns, size.height, busy_items)),
      bands(divide_up(size.height, rows)),
      inner_columns(std::max<std::int64_t>((size.width - most_steps) / kept_width - 1, 0)),
      inner_bands(std::max<std::int64_t>((size.height - steps - rows_read_ahead) / rows - 1, 0)) {}

double Strips::kept_share(Extent size, int steps) const {
  return static_cast<double>(size.cells()) / static_cast<double>(columns * width * (size.height + 2 * steps * bands));
}

DeviceProgram strip_program(Rule rule, int steps) {
  static std::map<std::pair<int, int>, std::string> circuits;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::string& circuit = circuits[{rule.birth, rule.survival}];
  if (circuit.empty()) circuit = source_of(circuit_for(rule));
  return {"strips", fmt::format("#define STEPS {}\n{}", steps, circuit)};
}

}  // namespace doline
