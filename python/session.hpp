// One call from Python: its keywords, the GIL, Ctrl-C and callbacks.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <map>

#include "kernels/context.hpp"
#include "run/base/run_options.hpp"
#include "settings/types.hpp"

namespace doline::python {

/// Each keyword's values, as they would be written after its flag.
using Keywords = std::map<std::string, std::vector<std::string>>;

/// Whether a function has the keyword `device`. `resume` always has.
enum class TakesDevice { no, yes };

class Session {
 public:
  /// Sets the settings from the keywords. If a folder is named, they are those of its run, and the keywords are
  /// changes. Throws InputError.
  Session(const Settings& settings, const Keywords& keywords, const std::string& resumed = "",
          TakesDevice takes = TakesDevice::no);

  [[nodiscard]] const Given& given() const { return given_; }
  [[nodiscard]] const Resumption& resumption() const { return resumption_; }

  /// If that job has no folder, an exception that stops it gets its state. `kind` is the command that starts it.
  void keep_state(RunOptions& run, const std::string& kind);

  /// Runs `work` without the GIL. An exception from a signal handler or a callback cancels it, so that a job with a
  /// folder is saved, and is then thrown on.
  void run(const std::function<void(const Context&)>& work);

  /// From inside `work`, on any thread: runs `callback` with the GIL, unless one has failed.
  void call_back(const std::function<void()>& callback);

  /// The same for a callback with an answer. Throws Interrupted if there is none.
  template <class Answer>
  Answer ask(const std::function<Answer()>& question) {
    std::optional<Answer> answer;
    call_back([&] { answer = question(); });
    if (!answer) throw Interrupted();
    return std::move(*answer);
  }

 private:
  [[nodiscard]] bool cancelled();
  void run_released(const std::function<void(const Context&)>& work);

  int threads_ = usual_threads();
  Isa isa_ = best_isa();
  Device device_;
  Given given_;
  Resumption resumption_;
  std::string kind_;
  Path saved_in_;  ///< The temporary folder in which the job has left its state.
  std::atomic<bool> failed_ = false;
  std::exception_ptr raised_;
  std::chrono::steady_clock::time_point next_check_;
};

/// Makes the library's errors into those of doline._errors.
void translate_errors();

}  // namespace doline::python
