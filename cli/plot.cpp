#include <list>
#include "cli/charts.hpp"
#include "cli/command.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/spared_files.hpp"
#include "run/game/ladder_run.hpp"
#include "run/game/run_page.hpp"

namespace doline::cli {
namespace {

class PlotCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"plot",
            "Draw charts of sweeps, evolutions or studies",
            "PATH...",
            1,
            SIZE_MAX,
            {"classic.h5 -o classic.png", "coarse.h5 fine.h5 --show regions -o regions.png",
             "run -o run.svg -o run.html", "runs/* -o runs.pdf -o runs.csv"}};
  }

  Settings settings() override {
    return {
        output_setting(outputs_,
                       "Write .png, .svg or .pdf, for runs a .csv of medians and quartiles, or for one run an .html "
                       "page. May repeat"),
        text_setting("show", "WHAT", show_,
                     "For sweeps: a metric such as wall_share or regions against the fill, or region_sizes, crossing, "
                     "collapse or "
                     "map")
            .by_default("the thresholds if there are any, else wall_share"),
        integer_setting("games", games_, 0, 1'000'000,
                        "The games between each pair of past champions in a run's chart; 0 leaves out their ratings")};
  }

  int run(const Call& call, Console& console) override {
    if (outputs_.empty()) refuse("plot needs -o FILE, such as -o chart.png");
    for (const std::string& output : outputs_) {
      require_extension(output, {".png", ".svg", ".pdf", ".csv", ".html"});
      require_writable(output);
    }
    for (const std::string& path : call.operands) require_spared(outputs_, {{"an input of the plot", path}});
    std::vector<std::string> charts;
    std::list<OutputFile> pages;
    for (const std::string& output : outputs_) {
      if (extension_of(output) == ".html") {
        pages.emplace_back(output);
      } else {
        charts.push_back(output);
      }
    }
    if (!pages.empty() && (call.operands.size() > 1 || !show_.empty()))
      refuse("an .html page shows all the charts of one evolution; name one folder, and leave out --show");
    const std::string page = pages.empty() ? "" : run_page(call.operands[0], games_, console.context());
    for (OutputFile& file : pages) {
      file.write(page);
      file.close();
    }
    if (const int status = charts.empty() ? 0 : draw(call.operands, charts, console); status != 0) return status;
    for (OutputFile& file : pages) file.publish();
    console.say_written(outputs_);
    console.report({{"files", outputs_}});
    return 0;
  }

 private:
  /// Returns the exit status.
  int draw(const std::vector<std::string>& paths, const std::vector<std::string>& charts, Console& console) const {
    std::vector<std::string> options;
    if (paths.size() == 1 && games_ > 0) {
      const auto ladder = rate_ladder(paths[0], games_, console.context());
      if (ladder) options.push_back("--ladder=" + *ladder);
    }
    if (!show_.empty()) options.push_back("--show=" + show_);
    return draw_charts(paths, charts, options);
  }

  std::vector<std::string> outputs_;
  std::string show_;
  std::int64_t games_ = 200;
};

}  // namespace

std::unique_ptr<Command> plot_command() { return std::make_unique<PlotCommand>(); }

}  // namespace doline::cli
