#include "kernels/context.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "kernels/base/control_group.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

int usual_threads() {
  return static_cast<int>(std::clamp(std::ceil(cpu_quota()), 1.0, static_cast<double>(thread_count())));
}

void with_threads(int threads, const std::function<void()>& work) {
  if (threads < 1 || threads > max_threads) refuse("`threads`: {} is not from 1 to {}", threads, max_threads);
  if (threads == thread_count()) return work();  // A short job then never starts the pool.
  // An arena alone never gets more workers than there are CPUs.
  std::optional<tbb::global_control> more;
  if (threads > tbb::info::default_concurrency()) {
    more.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
  }
  tbb::task_arena(threads).execute(work);
}

}  // namespace doline
