// How the command line keeps the work of a long job that was given no folder.
#pragma once

#include "cli/command.hpp"
#include "run/base/run_options.hpp"

namespace doline::cli {

class Safekeeping {
 public:
  /// `--no-checkpoint`.
  [[nodiscard]] Setting setting();

  /// Gives the run of that command an automatic folder, unless that is turned off. This and the console must outlive
  /// the run.
  void arrange(RunOptions& run, std::string_view command, Console& console);

  [[nodiscard]] bool is_off() const { return off_; }

  /// The run's folder, or nothing if it has none so far.
  [[nodiscard]] const std::string& folder() const { return folder_; }

 private:
  bool off_ = false;
  std::string folder_;
};

}  // namespace doline::cli
