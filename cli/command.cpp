#include "cli/command.hpp"

namespace doline::cli {

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make : {cave_command, sweep_command, evolve_command, study_command, resume_command, watch_command,
                          match_command, score_command, play_command, solve_command, inspect_command, merge_command,
                          plot_command, bench_command, reference_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace doline::cli
