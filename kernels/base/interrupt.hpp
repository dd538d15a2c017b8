// Cancelling from deep inside long work, on any of its threads, without handing a Context down to every loop.
//
// A front end opens an `Interruptible` around a whole job. Any loop that may take a second calls `stop_if_interrupted`,
// as parallel loops do for each piece. Code that changes a state which will be saved opens an `Uninterrupted`.
#pragma once

#include <atomic>
#include <thread>

#include "kernels/context.hpp"

namespace doline {

/// Throws Interrupted if the work of the innermost scope is cancelled. It takes some nanoseconds.
void stop_if_interrupted();

/// One job's way to ask whether it is cancelled, shared by its threads.
struct StopToken {
  const Context& context;
  std::thread::id owner = std::this_thread::get_id();
  std::atomic<bool> raised = false;
};

/// The calling thread heeds this stop token, or none, while the scope lasts.
class StopScope {
 public:
  explicit StopScope(StopToken* token);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

  [[nodiscard]] static StopToken* current();

 private:
  StopToken* outer_;
};

/// A context that cannot be cancelled leaves any outer scope in force. The context must outlive this.
class Interruptible {
 public:
  explicit Interruptible(const Context& context)
      : token_{context}, scope_(context.cancelled ? &token_ : StopScope::current()) {}

 private:
  StopToken token_;
  StopScope scope_;
};

class Uninterrupted {
 public:
  explicit Uninterrupted(bool wanted = true) : scope_(wanted ? nullptr : StopScope::current()) {}

 private:
  StopScope scope_;
};

}  // namespace doline
