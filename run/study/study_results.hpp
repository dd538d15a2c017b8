// The files that a study writes when it ends.
#pragma once

#include "run/study/findings.hpp"

namespace doline {

struct StudyOutcome {
  Findings findings;
  std::vector<std::string> files;   ///< That were written: results.csv and results.json in the folder, and any outputs.
  std::vector<std::string> charts;  ///< That are the caller's to draw: results.png in the folder, and any outputs.
  std::string folder;
};

class StudyResults {
 public:
  /// Throws InputError if the folder has a file of the user's in the place of one. The request must outlive it.
  /// `was_finished` tells that the study has ended before.
  StudyResults(const StudyRequest& request, const Runner& runner, bool was_finished);

  /// results.json, from which the charts are drawn. It is the only one that an automatic folder gets.
  [[nodiscard]] const Path& report() const { return report_; }

  [[nodiscard]] StudyOutcome write(Findings findings) const;

 private:
  void require_room() const;

  const StudyRequest& request_;
  Path report_;
  std::vector<std::string> in_folder_;  ///< Those that stay there.
  bool wrote_before_;
};

}  // namespace doline
