// Cancelling from deep inside long work, on any of its threads, without handing a Context down to every loop.
//
// A face opens an `Interruptible` around a whole job. Any loop that may take a second calls `stop_if_interrupted`, as
// parallel loops do for each piece. Code that changes a state which will be saved opens an `Uninterrupted`.
#pragma once

#include <atomic>
#include <thread>

#include "kernels/context.hpp"

namespace doline {

/// Throws Interrupted if the work of the innermost scope is cancelled. It takes some nanoseconds.
void stop_if_interrupted();

/// One job's way to ask whether it is cancelled, shared by its threads.
struct Alarm {
  const Context& context;
  std::thread::id owner = std::this_thread::get_id();
  std::atomic<bool> raised = false;
};

/// The calling thread heeds this alarm, or none, while the scope lasts.
class AlarmScope {
 public:
  explicit AlarmScope(Alarm* alarm);
  AlarmScope(const AlarmScope&) = delete;
  AlarmScope& operator=(const AlarmScope&) = delete;
  ~AlarmScope();

  [[nodiscard]] static Alarm* current();

 private:
  Alarm* outer_;
};

/// A context that cannot be cancelled leaves any outer scope in force. The context must outlive this.
class Interruptible {
 public:
  explicit Interruptible(const Context& context)
      : alarm_{context}, scope_(context.cancelled ? &alarm_ : AlarmScope::current()) {}

 private:
  Alarm alarm_;
  AlarmScope scope_;
};

class Uninterrupted {
 public:
  explicit Uninterrupted(bool wanted = true) : scope_(wanted ? nullptr : AlarmScope::current()) {}

 private:
  AlarmScope scope_;
};

}  // namespace doline
