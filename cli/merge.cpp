#include "run/sweep/merge.hpp"

#include "cli/command.hpp"
#include "cli/sweep_report.hpp"

namespace doline::cli {
namespace {

class MergeCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"merge",  "Combine the shards of a sweep into one result",
            "DIR...", 1,
            SIZE_MAX, {"shards/* -o atlas.h5 -o atlas.csv"}};
  }

  Settings settings() override { return {sweep_output_setting(outputs_)}; }

  int run(const Call& call, Console& console) override {
    report_sweep(console, outputs_, [&](const SweepHooks& hooks) {
      return merge_shards(call.operands, outputs_, hooks, console.context());
    });
    return 0;
  }

 private:
  std::vector<std::string> outputs_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace doline::cli
