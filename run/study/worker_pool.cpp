#include "run/study/worker_pool.hpp"

#include <algorithm>
#include <thread>
#include <tuple>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/game/evolve_run.hpp"

namespace doline {
namespace {

constexpr std::chrono::milliseconds moment{5};

void finish_run(const std::string& folder, const Context& context) {
  const Interruptible scope(context);
  EvolveRequest request;
  restore(settings_of(request), read_stored_run(folder).settings);
  request.run.checkpoint = folder;
  request.run.resume = true;
  std::ignore = run_evolution(request, context);
}

}  // namespace

WorkerPool::WorkerPool(std::vector<std::string> folders, Communicator communicator, const Context& context)
    : folders_(std::move(folders)), communicator_(std::move(communicator)), machine_(context.silent()) {
  const std::int64_t own_runs = std::max<std::int64_t>(1, divide_up(std::ssize(folders_), communicator_.size));
  hands_ = hdf5_takes_threads() ? static_cast<int>(std::min<std::int64_t>(own_runs, thread_count())) : 1;
  threads_ = thread_count() / hands_;
}

void WorkerPool::start(const std::string& folder) {
  running_.push_back(std::async(std::launch::async, [this, folder] {
    Context context = machine_;
    context.cancelled = [this] { return halted_.load(); };
    context.cancels_on_any_thread = true;
    with_threads(threads_, [&] { blame(folder, [&] { finish_run(folder, context); }); });
  }));
}

void WorkerPool::work() {
  int ended = 0;
  running_.remove_if([&](std::future<void>& run) {
    if (run.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    run.get();
    ++ended;
    return true;
  });
  const int idle = hands_ - static_cast<int>(running_.size());
  std::vector<Message> all = communicator_.exchange(Message().put(ended).put(idle));
  for (int rank = 0; rank < communicator_.size; ++rank) {
    Message& report = all[static_cast<std::size_t>(rank)];
    done_ += report.take<int>();
    for (int hands = report.take<int>(); hands > 0 && next_ < folders_.size(); --hands, ++next_) {
      if (rank == communicator_.rank) start(folders_[next_]);
    }
  }
  std::this_thread::sleep_for(moment);
}

void order_pool(const Communicator& communicator, const std::vector<std::string>& folders) {
  Message order = Message().put(SharedJob::study);
  for (const std::string& folder : folders) order.put_list(folder);
  give_order(communicator, order);
}

void order_work(const Communicator& communicator) { order_pool(communicator, {}); }

void StudyFollower::obey(Message& order, const Communicator& communicator, const Context& context) {
  if (order.used_up()) return pool_.value().work();
  std::vector<std::string> folders;
  while (!order.used_up()) folders.push_back(order.take_list<std::string>());
  pool_.emplace(std::move(folders), communicator, context);
}

}  // namespace doline
