#include "cli/charts.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <list>

#include "cli/console.hpp"
#include "kernels/base/refuse.hpp"

namespace doline::cli {
namespace {

constexpr std::string_view what_to_install =
    "plot needs Python 3.10 or later with its libraries: python3 -m pip install numpy h5py matplotlib. In a checkout, "
    "use scripts/run plot once, which installs them";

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
    if (getattr(error, "name", None) or "").split(".")[0] == "doline":
        advice = "plot cannot find doline's own Python package for %s; " % sys.executable
        advice += "install doline there, or name a Python that has it in DOLINE_PYTHON"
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

}  // namespace

int draw_charts(const std::vector<std::string>& paths, const std::vector<std::string>& outputs,
                const std::vector<std::string>& options) {
  std::vector<std::string> words = python_command();
  std::list<OutputFile> files;
  for (const std::string& output : outputs) {
    words.push_back("--output=" + output);
    words.push_back("--into=" + files.emplace_back(output).temporary().string());
  }
  words.insert(words.end(), options.begin(), options.end());
  words.emplace_back("--");
  words.insert(words.end(), paths.begin(), paths.end());
  if (const int status = run_program(words); status != 0) return status;
  for (OutputFile& file : files) file.close();
  for (OutputFile& file : files) file.publish();
  return 0;
}

}  // namespace doline::cli
