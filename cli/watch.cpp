#include <chrono>
#include <map>
#include <thread>

#include "cli/command.hpp"
#include "kernels/base/refuse.hpp"
#include "run/across/status.hpp"

namespace doline::cli {
namespace {

class WatchCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {.name = "watch",
            .summary = "Print the progress of a running evolution or study",
            .operands = "DIR",
            .least_operands = 1,
            .most_operands = 1,
            .examples = {"run", "study --once --json"}};
  }

  Settings settings() override { return {switch_setting("once", once_, "Print the current progress once, and exit")}; }

  int run(const Call& call, Console& console) override {
    const std::string& folder = call.operands[0];
    Status status = status_of(folder);
    for (show(status, console); status.running && !once_; show(status, console)) {
      pause(console.context());
      // An automatic folder goes once its run has delivered the result.
      try {
        status = status_of(folder);
      } catch (const InputError&) {
        pause(console.context());
        if (std::filesystem::exists(folder)) throw;
        console.notify(folder + " no longer exists; a run without --checkpoint removes its folder when it ends");
        status.running = false;
        console.report([&](JsonWriter& json) { write_status(json, status); });
        return 0;
      }
    }
    if (status.finished) console.say("It has finished.");
    if (!status.finished && !status.running)
      console.say("It is not running; continue it with: doline resume " + shell_word(folder));
    console.report([&](JsonWriter& json) { write_status(json, status); });
    return 0;
  }

 private:
  static void pause(const Context& context) {
    for (int tenth = 0; tenth < 5; ++tenth) {
      context.stop_if_cancelled();
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }

  /// The runs that have moved on.
  void show(const Status& status, Console& console) {
    for (const RunStatus& run : status.runs) {
      const std::string place = progress_line(run.progress, 0);
      if (std::exchange(shown_[run.name], place) == place) continue;
      const std::string line = progress_line(run.progress, status.running ? run.rate : 0);
      console.answer(printable(run.name.empty() ? line : run.name + ": " + line) + '\n');
    }
    flush_output();
  }

  bool once_ = false;
  std::map<std::string, std::string> shown_;
};

}  // namespace

std::unique_ptr<Command> watch_command() { return std::make_unique<WatchCommand>(); }

}  // namespace doline::cli
