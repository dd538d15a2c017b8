#include "cli/charts.hpp"
#include "cli/command.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/game/ladder_run.hpp"

namespace doline::cli {
namespace {

class PlotCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"plot",
            "Draw charts of sweeps (.h5, .json or their folders), or of runs' and studies' folders",
            "PATH...",
            1,
            SIZE_MAX,
            {"classic.h5 -o classic.png", "coarse.h5 fine.h5 --show regions -o regions.png", "run -o run.svg",
             "runs/* -o runs.pdf -o runs.csv"}};
  }

  Settings settings() override {
    return {
        output_setting(outputs_, "Write .png, .svg or .pdf, or for runs a .csv of medians and quartiles. May repeat"),
        text_setting("show", "WHAT", show_,
                     "For sweeps: a figure such as wall_share or regions against the fill, or crossing, collapse or "
                     "map")
            .by_default("the thresholds if there are any, else wall_share"),
        integer_setting("games", games_, 0, 1'000'000,
                        "Games between each two past champions in a run's chart; 0 leaves their ladder out")};
  }

  int run(const Call& call, Console& console) override {
    if (outputs_.empty()) refuse("plot needs -o FILE, such as -o chart.png");
    for (const std::string& output : outputs_) {
      require_extension(output, {".png", ".svg", ".pdf", ".csv"});
      require_writable(output);
    }
    for (const std::string& path : call.operands) require_spared(outputs_, {{"what is to be plotted", path}});
    std::vector<std::string> options;
    if (call.operands.size() == 1 && games_ > 0) {
      const auto ladder = rate_ladder(call.operands[0], games_, console.context());
      if (ladder) options.push_back("--ladder=" + *ladder);
    }
    if (!show_.empty()) options.push_back("--show=" + show_);
    if (const int status = draw_charts(call.operands, outputs_, options); status != 0) return status;
    console.say_written(outputs_);
    console.report({{"files", outputs_}});
    return 0;
  }

 private:
  std::vector<std::string> outputs_;
  std::string show_;
  std::int64_t games_ = 200;
};

}  // namespace

std::unique_ptr<Command> plot_command() { return std::make_unique<PlotCommand>(); }

}  // namespace doline::cli
