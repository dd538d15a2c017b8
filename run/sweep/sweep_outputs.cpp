#include "run/sweep/sweep_outputs.hpp"

#include "run/base/spared_files.hpp"
#include "run/sweep/sweep_page.hpp"
#include "run/sweep/sweep_sheet.hpp"

namespace doline {
namespace {

std::unique_ptr<SweepWriter> open_sweep_writer(const Path& path, const SweepPlan& plan, const Context& context) {
  const std::string extension = sweep_extension(path);
  if (extension == ".json") return open_sweep_json(path, plan);
  if (extension == ".csv") return open_sweep_csv(path, plan);
  if (extension == ".h5") return open_sweep_results(path, plan);
  if (extension == ".html") return open_sweep_page(path, plan, context);
  return open_sweep_sheet(path, plan, context);
}

}  // namespace

Setting sweep_output_setting(std::vector<std::string>& outputs) {
  return output_setting(
      outputs,
      "Write .json, .csv, .h5 with every sample, a .png of rules by fills, or an .html page of curves "
      "and caves. May repeat");
}

SweepOutputs::SweepOutputs(const SweepPlan& plan, const std::vector<std::string>& paths, const SweepHooks& hooks,
                           const Context& context)
    : plan_(plan),
      hooks_(hooks),
      context_(context),
      curves_(plan,
              [this](const Curve& curve) {
                for (const auto& writer : writers_) writer->add_curve(curve);
                if (hooks_.curve) hooks_.curve(plan_, curve);
              }),
      builder_(plan, hooks.critical_fills),
      critical_left_(plan.critical_rows()) {
  require_spared(paths);
  for (const std::string& path : paths) writers_.push_back(open_sweep_writer(path, plan, context));
}

void SweepOutputs::add_critical(SweepRow row) {
  builder_.add(row);
  for (const auto& writer : writers_) writer->add_critical(row);
  if (--critical_left_ > 0) return;
  try {
    thresholds_ = builder_.finish(context_);
  } catch (const Interrupted&) {
    // Rows are handed on while a job saves its state, which must not be cut short.
    interrupted_ = true;
    return;
  }
  for (const auto& writer : writers_) writer->add_thresholds(thresholds_);
}

void SweepOutputs::add(Row result) {
  if (interrupted_) return;
  const SweepRow row{reinterpret_cast<const std::int64_t*>(result.data()), result.size()};
  for (const Entry entry : critical_left_ > 0 ? result : result.first(plan_.layout.counts)) digest_.add(entry);
  if (critical_left_ > 0) return add_critical(row);
  for (const auto& writer : writers_) writer->add_cave(result);
  if (hooks_.cave) hooks_.cave(result);
  curves_.add(row);
}

void SweepOutputs::add_stored(Row result) {
  if (interrupted_ || (++stored_ % 65536 == 0 && context_.is_cancelled())) throw Interrupted();
  add(result);
}

SweepOutcome SweepOutputs::publish() {
  if (interrupted_) throw Interrupted();
  for (const auto& writer : writers_) writer->publish();
  SweepOutcome outcome{plan_, digest_.text(), std::move(thresholds_)};
  if (hooks_.deliver) hooks_.deliver(outcome);
  return outcome;
}

}  // namespace doline
