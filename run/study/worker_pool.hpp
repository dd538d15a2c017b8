// Running many evolutions at once, each in its own folder, on the threads of all ranks.
#pragma once

#include <atomic>
#include <future>
#include <list>
#include <optional>

#include "run/base/orders.hpp"

namespace doline {

/// Every rank has one, and all make the same calls. The ranks must see the same folders.
class WorkerPool {
 public:
  /// Each folder holds a run that has begun.
  WorkerPool(std::vector<std::string> folders, Communicator communicator, const Context& context);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// Stops this rank's runs, and waits until they are saved.
  ~WorkerPool() { halted_ = true; }

  /// Deals the next runs out to the idle, and waits a moment. Throws what a run has thrown.
  void work();

  [[nodiscard]] std::int64_t done() const { return done_; }

 private:
  void start(const std::string& folder);

  std::vector<std::string> folders_;
  Communicator communicator_;
  Context machine_;
  int hands_;    ///< Runs that this rank has under way at once.
  int threads_;  ///< Of each.
  std::size_t next_ = 0;
  std::int64_t done_ = 0;
  std::atomic<bool> halted_ = false;
  std::list<std::future<void>> running_;
};

void order_pool(const Communicator& communicator, const std::vector<std::string>& folders);
void order_work(const Communicator& communicator);

class StudyFollower {
 public:
  void obey(Message& order, const Communicator& communicator, const Context& context);

 private:
  std::optional<WorkerPool> pool_;
};

}  // namespace doline
