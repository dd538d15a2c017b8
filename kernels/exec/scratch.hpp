// Memory that the tasks of a parallel loop use again and again.
#pragma once

#ifndef DOLINE_ONE_THREAD
#include <oneapi/tbb/enumerable_thread_specific.h>
#endif

#include <functional>
#include <memory>
#include <utility>

namespace doline {

/// About one `Thing` for each thread. A thread that waits in a loop of its own may start another task of the outer
/// loop, so a plain thread-local would be in use twice. Here a task takes its thread's away until it ends.
template <class Thing>
class Scratch {
 public:
  explicit Scratch(std::function<Thing()> make) : make_(std::move(make)) {}

  /// Calls `work` with a thing that no other call has at the time, as the last one left it.
  template <class Work>
  void lend(Work work) {
    std::unique_ptr<Thing>& home = idle_.local();
    std::unique_ptr<Thing> thing = home ? std::move(home) : std::make_unique<Thing>(make_());
    work(*thing);
    home = std::move(thing);
  }

 private:
  std::function<Thing()> make_;
#ifdef DOLINE_ONE_THREAD
  struct {
    std::unique_ptr<Thing> thing;
    std::unique_ptr<Thing>& local() { return thing; }
  } idle_;
#else
  /// ThreadSanitizer cannot see oneTBB's own allocator pass memory from thread to thread.
  tbb::enumerable_thread_specific<std::unique_ptr<Thing>, std::allocator<std::unique_ptr<Thing> > > idle_;
#endif
};

}  // namespace doline
