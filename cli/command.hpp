// What every subcommand provides.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "run/base/run_options.hpp"
#include "settings/types.hpp"

namespace doline::cli {

struct Usage {
  std::string name;
  std::string summary;
  std::string operands;  ///< As the help shows them: "A B".
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::vector<std::string> examples{};
  bool takes_device = false;
};

/// What the user wrote, besides the values of settings.
struct Call {
  std::vector<std::string> operands;
  Given given;
  Resumption resumption{};  ///< If `resume` has passed the call on.
};

class Command {
 public:
  virtual ~Command() = default;
  [[nodiscard]] virtual Usage usage() const = 0;
  [[nodiscard]] virtual Settings settings() { return {}; }

  /// Returns the exit status, or throws.
  virtual int run(const Call& call, Console& console) = 0;
};

std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> cave_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> evolve_command();
std::unique_ptr<Command> inspect_command();
std::unique_ptr<Command> match_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> plot_command();
std::unique_ptr<Command> sweep_command();
std::unique_ptr<Command> reference_command();
std::unique_ptr<Command> resume_command();
std::unique_ptr<Command> score_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> study_command();
std::unique_ptr<Command> watch_command();

/// In the order of the help.
[[nodiscard]] std::vector<std::unique_ptr<Command>> all_commands();

}  // namespace doline::cli
