// Resuming is running the original request again, with its stored settings and `resume`.
#pragma once

#include "run/base/runner.hpp"
#include "settings/layers.hpp"

namespace doline {

enum class RunKind { cave, sweep, evolve, study };

/// The command that starts such a run.
[[nodiscard]] std::string to_string(RunKind kind);

/// Throws InputError unless it is the folder of a run, or one of its checkpoints.
[[nodiscard]] RunKind kind_of_run(const std::string& folder);

class ResumeRequest {
 public:
  /// Those that some kind of run declares may change on resuming, and an evolution's others, to refuse them.
  [[nodiscard]] Settings settings();

  /// Sets up a new request of the run's kind, by its settings: as stored, but for the changes. Given a
  /// `checkpoint`, it is that of a fork, from the run's newest checkpoint or from the one that is named.
  [[nodiscard]] Resumption restore_run(const std::string& path, const Settings& original) const;

 private:
  Layer changes_;
};

/// For a run that makes no caves. Throws InputError unless the device is the CPU.
void require_cpu(Device device, const std::string& folder);

}  // namespace doline
