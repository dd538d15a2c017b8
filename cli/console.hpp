// Everything that reaches the user: results, progress and warnings; and the flags that every subcommand takes.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "io/base/json.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/communicator.hpp"
#include "run/base/machine_settings.hpp"

namespace doline::key {
inline constexpr Key config{"config"};
}  // namespace doline::key

namespace doline::cli {

struct CommonOptions {
  int threads = usual_threads();
  Isa isa = best_isa();
  Device device{};
  bool uses_device = false;  ///< The command has that setting, and reports it.
  std::string config{};
  bool quiet = false;
  bool json = false;
};

[[nodiscard]] Settings settings_of(CommonOptions& options);

/// The reader of standard output has gone, as `head` does. It is no Error, since the rest was not wanted.
class BrokenPipe : public std::runtime_error {
 public:
  BrokenPipe() : std::runtime_error("broken pipe") {}
};

/// From now on Ctrl-C and a scheduler's warnings cancel the work, and a second Ctrl-C ends the process. A closed pipe
/// or a file-size limit is an error, not death.
void catch_signals();

/// The signal that cancelled the work, or 0.
[[nodiscard]] int caught_signal();

/// Writes to standard output. Throws if that fails.
void print(std::string_view text);
void flush_output();

/// Whether standard output is a terminal, and NO_COLOR is not set.
[[nodiscard]] bool wants_colour();

/// How the command line spells a setting in a message: `--min-fill 3`.
[[nodiscard]] std::string as_flag(std::string_view name, std::string_view value);

/// One line on standard error.
void complain(std::string_view message);

/// How far the work is, and how long the rest takes at that rate. With a rate of 0 that is left out.
[[nodiscard]] std::string progress_line(const Progress& now, double rate);

class Console {
 public:
  Console(const CommonOptions& options, Communicator communicator, std::function<bool()> cancelled);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { clear_progress(); }

  [[nodiscard]] const CommonOptions& options() const { return options_; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Communicator& communicator() const { return communicator_; }
  [[nodiscard]] double seconds() const;

  /// A line that says what was done, unless --quiet or --json.
  void say(std::string_view line);

  /// A line on standard error that shows even with --quiet and --json.
  void notify(std::string_view message);

  /// Says which files were written, if any were.
  void say_written(const std::vector<std::string>& files);

  /// Part of the answer that was asked for: printed even with --quiet, but not with --json.
  void answer(std::string_view text);

  /// Keeps standard output for data: `say` goes to standard error from now on.
  void reserve_output() { output_reserved_ = true; }

  /// With --json, prints the one object: what `fill` writes, then any `device`, `isa`, `threads` and `seconds`.
  void report(const std::function<void(JsonWriter&)>& fill);
  void report(const Record& record);

 private:
  void show_progress(const Progress& now);
  void clear_progress();

  CommonOptions options_;
  Context context_;
  Communicator communicator_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool terminal_;
  bool output_reserved_ = false;
  bool progress_shown_ = false;
  double next_progress_;
  Progress first_{};  ///< The first report in the current unit, and its time.
  double first_seconds_ = 0;
};

}  // namespace doline::cli
