// The work that `doline bench` times.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "kernels/context.hpp"

namespace doline {

struct Workload {
  double items = 0;
  std::function<void()> run{};            ///< Some hundredths of a second's work, the same each time.
  std::function<std::string()> digest{};  ///< Of what the last run gave.
};

struct Benchmark {
  std::string name;
  std::string description;
  std::string unit;  ///< What a workload's items are, in the plural.

  /// `scale` times the usual work: enough for that many threads.
  std::function<Workload(int scale, const Context& context)> set_up;
  bool signs = true;  ///< Its result is part of the signature, which never changes. So no newer one's is.
  bool runs_on_device = false;
};

/// Those that run on the device.
[[nodiscard]] std::vector<Benchmark> benchmarks(Device device = {});

/// A digest of the workloads' results at the usual size. It is the same on any machine, so it shows whether a build or
/// a change gives the right bits.
[[nodiscard]] std::string signature(const Context& context);

}  // namespace doline
