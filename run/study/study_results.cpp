#include "run/study/study_results.hpp"

#include <algorithm>

#include "io/base/input_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/stored_paths.hpp"

namespace doline {
namespace {

bool is_study_report(const Path& path) {
  try {
    const std::string text = read_text(path);
    return text.find(R"("arms")") != std::string::npos && text.find(R"("differences")") != std::string::npos;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

StudyResults::StudyResults(const StudyRequest& request, const Runner& runner, bool was_finished)
    : request_(request),
      report_(Path(request.run.checkpoint) / "results.json"),
      wrote_before_(was_finished || (runner.resuming() && is_study_report(report_))) {
  const Path folder = request.run.checkpoint;
  if (!runner.is_automatic()) in_folder_ = {folder / "results.csv", report_, folder / "results.png"};
  require_room();
}

void StudyResults::require_room() const {
  if (wrote_before_) return;
  for (const std::string& path : in_folder_) {
    const bool is_output = std::ranges::count(request_.outputs, absolute_path(path), absolute_path) > 0;
    if (std::filesystem::exists(path) && !is_output)
      refuse("{} does not belong to this study, whose results would replace it; move that file", path);
  }
}

StudyOutcome StudyResults::write(Findings findings) const {
  require_room();
  StudyOutcome outcome{std::move(findings), {}, {}, request_.run.checkpoint};
  std::string report;
  JsonWriter json([&](std::string_view piece) { report += piece; });
  write_findings(json.object(), outcome.findings);
  json.end();
  report += '\n';
  // The report comes first, since it shows whose the other files are.
  if (std::filesystem::exists(report_) && !is_study_report(report_)) set_aside(report_);
  write_file(report_, report);
  std::vector<std::string> outputs = in_folder_;
  outputs.insert(outputs.end(), request_.outputs.begin(), request_.outputs.end());
  for (const std::string& output : outputs) {
    const std::string extension = extension_of(output);
    const bool is_chart = extension != ".csv" && extension != ".json";
    if (!is_chart && output != report_)
      write_file(output, extension == ".csv" ? findings_csv(outcome.findings) : report);
    (is_chart ? outcome.charts : outcome.files).push_back(output);
  }
  return outcome;
}

}  // namespace doline
