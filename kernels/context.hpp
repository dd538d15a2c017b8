// How work runs. Nothing here changes a result.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "kernels/device.hpp"
#include "kernels/error.hpp"
#include "kernels/isa.hpp"

namespace doline {

struct Progress {
  std::int64_t done = 0;
  std::int64_t total = 0;      ///< 0 if the work has no set end.
  std::string_view unit;       ///< Singular: "row", "step".
  double seconds_allowed = 0;  ///< What is left of a time limit, if there is one.
  std::string note{};          ///< Such as an evolution's latest gauge.
};

/// Any callback may be left empty. They are called on the thread that called the library.
struct Context {
  Isa isa = best_isa();
  std::function<void(const Progress&)> progress{};
  std::function<bool()> cancelled{};
  std::function<void(const std::string&)> warning{};
  Spelling spelling = nullptr;         ///< Of the settings that a warning names.
  bool cancels_on_any_thread = false;  ///< Other threads may call `cancelled` too, which stops long tasks sooner.
  Device device{};  ///< For caves and sweeps. Their functions throw InputError if it is missing, and Error if it fails.

  [[nodiscard]] bool is_cancelled() const { return cancelled && cancelled(); }

  void stop_if_cancelled() const {
    if (is_cancelled()) throw Interrupted();
  }

  /// Reports progress, then throws Interrupted if the work is cancelled.
  void poll(const Progress& now) const {
    if (progress) progress(now);
    stop_if_cancelled();
  }

  void warn(const std::string& marked) const {
    if (warning) warning(spelled(marked, spelling));
  }

  /// For a part of the work whose own progress would mean nothing: it can only be cancelled.
  [[nodiscard]] Context only_cancelling() const { return {.isa = isa, .cancelled = cancelled, .device = device}; }

  /// For work on other threads: the same instruction set and device, and no callbacks.
  [[nodiscard]] Context silent() const { return {.isa = isa, .device = device}; }

  /// For work that is too small for a device.
  [[nodiscard]] Context on_cpu() const {
    Context copy = *this;
    copy.device = {};
    return copy;
  }
};

inline constexpr int max_threads = 1024;

/// The threads that work started here would use: the CPUs that the process may use, unless in `with_threads`.
[[nodiscard]] int thread_count();

/// The same, but no more than a container's CPU quota can keep busy. The program and Python use this many.
[[nodiscard]] int usual_threads();

/// Runs `work` with that many threads, even if there are fewer CPUs.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace doline
