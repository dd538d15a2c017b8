// A line of JSON for each gauge of an evolution, appended to a file that other tools follow.
#pragma once

#include <set>
#include <string>

#include "evolve/population/evolution.hpp"
#include "io/base/output_file.hpp"

namespace doline {

class GaugeLog {
 public:
  /// With no path it does nothing. Throws InputError if the file cannot be written. A run that `goes_on` may do some
  /// generations again, and does not repeat their lines. The context must outlive it.
  GaugeLog(Path path, bool goes_on, const Context& context);

  /// Adds the state's gauge, if it has one that is new. A failure is only a warning: the checkpoints have the history.
  void note(const Evolution& state);

 private:
  Path path_;
  const Context& context_;
  std::set<std::string> logged_;  ///< The digests of the states.
  bool ends_within_line_ = false;
};

}  // namespace doline
