// Charts are the Python package's work. This finds a Python, and plays the games that a chart of a run needs.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <algorithm>
#include "cli/command.hpp"
#include "evolve/match.hpp"
#include "io/game/evolution_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/evolve_run.hpp"

namespace doline::cli {
namespace {

constexpr std::size_t charted_champions = 16;
constexpr std::string_view what_to_install =
    "plot needs Python 3.10 or later with its libraries: python3 -m pip install numpy h5py matplotlib";

/// An even spread of a run's past champions, and each one's score against each, as JSON. Empty if the path is not a
/// run.
std::string champion_matrix(const Path& path, std::int64_t games, const Context& context) {
  if (!std::filesystem::is_directory(path) || read_stored_run(path).format != evolution_format.name) return "";
  Evolution state;
  read_newest_checkpoint(path, context, [&](const Hdf5Reader& file) { state = load_evolution(file); });
  const std::size_t count = std::min(charted_champions, state.past_champions.size());
  if (count < 2) return "";
  const auto past = [&](std::size_t i) {
    return state.past_champions[i * (state.past_champions.size() - 1) / (count - 1)];
  };
  const Referee referee(state.options.game, context.isa);
  std::vector<double> generations;
  std::vector<double> scores(count * count, 0.5);
  for (std::size_t a = 0; a < count; ++a) {
    generations.push_back(static_cast<double>(past(a).generation));
    for (std::size_t b = 0; b < a; ++b) {
      if (context.is_cancelled()) throw Interrupted();
      scores[a * count + b] = play_match(referee, past(a).individual.player, past(b).individual.player, games,
                                         state.options.seed, context.silent())
                                  .score();
      scores[b * count + a] = 1 - scores[a * count + b];
    }
  }
  std::string text;
  JsonWriter([&](std::string_view piece) { text += piece; })
      .object()
      .numbers("generations", generations)
      .numbers("scores", scores)
      .end();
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
    return {"plot",   "Draw charts of a sweep (.h5, .json or its folder), a run's folder, or many runs", "PATH...", 1,
            SIZE_MAX, {"classic.h5 -o classic.png", "run -o run.svg", "runs/* -o runs.pdf -o runs.csv"}};
  }

  Settings settings() override {
    return {list_setting("output", "FILE", outputs_,
                         "Write .png, .svg or .pdf, or for runs a .csv of medians and quartiles. May repeat"),
            integer_setting("games", games_, 0, 1'000'000,
                            "Games between each two past champions in a run's chart; 0 leaves that matrix out")};
  }

  int run(const Call& call, Console& console) override {
    if (outputs_.empty()) refuse("plot needs -o FILE, such as -o chart.png");
    std::vector<std::string> words = python_command();
    for (const std::string& output : outputs_) {
      require_extension(output, {".png", ".svg", ".pdf", ".csv"});
      require_writable(output);
      words.push_back("--output=" + output);
    }
    const bool one_run = call.operands.size() == 1 && games_ > 0;
    if (const std::string matrix = one_run ? champion_matrix(call.operands[0], games_, console.context()) : "";
        !matrix.empty()) {
      words.push_back("--matrix=" + matrix);
    }
    words.emplace_back("--");
    words.insert(words.end(), call.operands.begin(), call.operands.end());
    if (const int status = run_program(words); status != 0) return status;
    console.say("wrote " + join(outputs_, ", "));
    console.report({{"files", outputs_}});
    return 0;
  }

 private:
  std::vector<std::string> outputs_;
  std::int64_t games_ = 200;
};

}  // namespace

std::unique_ptr<Command> plot_command() { return std::make_unique<PlotCommand>(); }

}  // namespace doline::cli
