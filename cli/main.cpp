#include <algorithm>
#include <csignal>
#include <new>

#include "cli/arguments.hpp"
#include "cli/help.hpp"
#include "io/base/version.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/runner.hpp"
#include "run/ranks/cluster.hpp"
#include "run/ranks/follower.hpp"
#include "run/sweep/shard.hpp"

namespace doline::cli {
namespace {

enum ExitStatus { done = 0, failed = 1, bad_input = 2, out_of_time = 75, signalled = 128 };

int run_command(Command& command, const Call& call, Console& console) {
  try {
    // Ranks can stop only where all of them do.
    const Context never;
    const Interruptible scope(console.communicator().size == 1 ? console.context() : never);
    return command.run(call, console);
  } catch (const Stopped& stop) {
    console.report({{"finished", false},
                    {"checkpoint", stop.folder},
                    {"done", stop.progress.done},
                    {"total", stop.progress.total == 0 ? Value() : Value(stop.progress.total)},
                    {"unit", std::string(stop.progress.unit)}});
    throw;
  }
}

int dispatch(const std::vector<std::string>& written, Cluster& cluster) {
  std::vector<std::string> words = written;
  const std::vector<std::unique_ptr<Command>> commands = all_commands();
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const auto& command : commands) names.push_back(command->usage().name);
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  const std::string name = words.empty() ? "help" : words[0];
  if (name == "help" || name == "--help" || name == "-h" || name == "--version") {
    print(name == "--version" ? fmt::format("doline {}\n", version()) : overview(commands));
    return words.empty() ? bad_input : done;
  }
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    refuse("{} is not a command; {}", in_quotes(name), suggestion(name, names, "start with " + one_of(names)));
  }
  Command& command = *commands[static_cast<std::size_t>(found - names.begin())];
  CommonOptions common;
  const auto call = read_arguments(command, common, {words.begin() + 1, words.end()}, names);
  if (!call) {
    print(help_for(command));
    return done;
  }
  cluster.require_usable();
  int status = done;
  with_threads(common.threads, [&] {
    Console console(common, cluster.communicator(), [&] { return cluster.signal() != 0; });
    if (const std::string why = cluster.doubt(); !why.empty() && !call->given.contains(key::shard))
      console.context().warn(why);
    order_start(console.communicator(), written, call->given.contains(key::threads) ? common.threads : 0,
                call->given.contains(key::isa) ? std::optional(common.isa) : std::nullopt, common.device);
    status = run_command(command, *call, console);
  });
  return status;
}

int exit_status(const std::vector<std::string>& words) {
  const auto ending = [](std::string_view message, int status) {
    complain(message);
    return status;
  };
  std::optional<Cluster> cluster;
  try {
    cluster.emplace(caught_signal);
    if (!cluster->leads()) {
      cluster->serve([&] { follow_orders(cluster->communicator(), words); });
      return done;
    }
    const int status = dispatch(words, *cluster);
    flush_output();
    return status;
  } catch (const Stopped& stop) {
    return ending(stop.what(), stop.out_of_time ? out_of_time : signalled + cluster->signal());
  } catch (const Interrupted& stop) {
    return ending(stop.what(), signalled + cluster->signal());
  } catch (const BrokenPipe&) {
    return signalled + SIGPIPE;
  } catch (const InputError& error) {
    return ending(spelled(error.marked(), as_flag), bad_input);
  } catch (const Error& error) {
    return ending(spelled(error.marked(), as_flag), failed);
  } catch (const std::bad_alloc&) {
    return ending("ran out of memory; use a smaller job, or fewer threads", failed);
  } catch (const std::exception& error) {
    return ending(error.what(), failed);
  }
}

}  // namespace
}  // namespace doline::cli

int main(int argc, char** argv) {
  doline::cli::catch_signals();
  return doline::cli::exit_status({argv + 1, argv + argc});
}
