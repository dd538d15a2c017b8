// Charts are the Python package's work. This finds a Python, hands it any games that a chart needs, and has it fill
// temporary files, which are then published like any other output.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <list>

#include "cli/command.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/champion_matrix.hpp"

namespace doline::cli {
namespace {

constexpr std::string_view what_to_install =
    "plot needs Python 3.10 or later with its libraries: python3 -m pip install numpy h5py matplotlib";

std::string json_of(const ChampionMatrix& matrix) {
  std::string text;
  JsonWriter json([&](std::string_view piece) { text += piece; });
  json.object().value("generations", matrix.generations).numbers("scores", matrix.scores).end();
  return text;
}

/// The first of those paths that exists, or else the last.
std::string first_found(std::initializer_list<Path> paths) {
  const auto* found =
      std::find_if(paths.begin(), paths.end() - 1, [](const Path& path) { return std::filesystem::exists(path); });
  return found->string();
}

/// DOLINE_PYTHON, or the environment that the scripts make beside the program, or the one that it is installed in, or
/// python3. The package is the one that was built or installed with the program, or else that Python's own.
std::vector<std::string> python_command() {
  std::error_code error;
  const Path folder = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
  const char* chosen = std::getenv("DOLINE_PYTHON");
  constexpr const char* start = R"py(import sys
sys.path[0] = sys.argv.pop(1)
advice = sys.argv.pop(1)
try:
    from doline._plot import main
except (ImportError, SyntaxError) as error:
    sys.exit("doline: %s (%s)" % (advice, error))
sys.exit(main(sys.argv[1:])))py";
  return {chosen != nullptr ? chosen : first_found({folder / "venv/bin/python", folder / "python3", "python3"}), "-c",
          start, first_found({folder / "python", folder.parent_path() / "share/doline/python"}),
          std::string(what_to_install)};
}

int run_program(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  pid_t child = 0;
  if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
    fail("{} ({} cannot be run)", what_to_install, words[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) kill(child, SIGINT);
  if (caught_signal() != 0) throw Interrupted();
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

class PlotCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"plot",
            "Draw charts of sweeps (.h5, .json or their folders), or of runs' folders",
            "PATH...",
            1,
            SIZE_MAX,
            {"classic.h5 -o classic.png", "coarse.h5 fine.h5 --show regions -o regions.png", "run -o run.svg",
             "runs/* -o runs.pdf -o runs.csv"}};
  }

  Settings settings() override {
    return {
        list_setting("output", "FILE", outputs_,
                     "Write .png, .svg or .pdf, or for runs a .csv of medians and quartiles. May repeat"),
        text_setting("show", "WHAT", show_,
                     "For sweeps: a figure such as wall_share or regions against the fill, or crossing, collapse or "
                     "map [the thresholds if there are any, else wall_share]"),
        integer_setting("games", games_, 0, 1'000'000,
                        "Games between each two past champions in a run's chart; 0 leaves that matrix out")};
  }

  int run(const Call& call, Console& console) override {
    if (outputs_.empty()) refuse("plot needs -o FILE, such as -o chart.png");
    std::vector<std::string> words = python_command();
    std::list<OutputFile> files;
    for (const std::string& output : outputs_) {
      require_extension(output, {".png", ".svg", ".pdf", ".csv"});
      words.push_back("--output=" + output);
      words.push_back("--into=" + files.emplace_back(output).temporary().string());
    }
    if (call.operands.size() == 1 && games_ > 0) {
      const auto matrix = champion_matrix(call.operands[0], games_, console.context());
      if (matrix) words.push_back("--matrix=" + json_of(*matrix));
    }
    if (!show_.empty()) words.push_back("--show=" + show_);
    words.emplace_back("--");
    words.insert(words.end(), call.operands.begin(), call.operands.end());
    if (const int status = run_program(words); status != 0) return status;
    for (OutputFile& file : files) file.close();
    for (OutputFile& file : files) file.publish();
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
