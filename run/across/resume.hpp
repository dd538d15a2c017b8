// Resuming is running the original request again, with its stored settings and `resume`.
#pragma once

#include <map>

#include "run/base/runner.hpp"

namespace doline {

enum class RunKind { cave, sweep, evolve, study };

/// The command that starts such a run.
[[nodiscard]] std::string to_string(RunKind kind);

/// Throws InputError unless the folder holds a run.
[[nodiscard]] RunKind kind_of_run(const std::string& folder);

/// What may be changed on resuming.
class ResumeRequest {
 public:
  [[nodiscard]] Settings settings();

  /// Sets up a new request of the run's kind, by its settings: as stored, but for the changes that are given.
  void restore_run(const std::string& folder, const Settings& original, const Given& given);

 private:
  /// Kept as they were written: only the run's own settings can tell what they mean.
  std::map<std::string, std::string> changes_;
  std::vector<std::string> outputs_;
};

}  // namespace doline
