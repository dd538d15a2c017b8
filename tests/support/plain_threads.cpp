// The functions of kernels/exec/parallel.hpp on plain threads, for ThreadSanitizer. It cannot see how a oneTBB that was
// built without it hands work over, and would report every task. The linker leaves the library's functions out.
#include <algorithm>
#include <future>
#include <vector>

#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

void parallel_spans(std::int64_t count, std::int64_t grain,
                    const std::function<void(std::int64_t, std::int64_t)>& body) {
  if (count <= 0) return;
  stop_if_interrupted();
  if (count <= grain || thread_count() == 1) return body(0, count);
  const std::int64_t length = std::max(grain, count / 16);
  const std::int64_t threads = std::clamp<std::int64_t>(thread_count(), 2, 4);
  // Spans are dealt out beforehand, so that neighbours always run on different threads and nothing orders them.
  const auto work = [&, token = StopScope::current()](std::int64_t thread) {
    const StopScope scope(token);
    for (std::int64_t first = thread * length; first < count; first += threads * length)
      body(first, std::min(count, first + length));
  };
  std::vector<std::future<void>> others;
  for (std::int64_t thread = 1; thread < threads && thread * length < count; ++thread)
    others.push_back(std::async(std::launch::async, work, thread));
  work(0);
  for (std::future<void>& other : others) other.get();
}

void parallel_sort(std::span<SortKey> keys) { std::ranges::sort(keys); }

void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere) {
  std::future<void> other = std::async(std::launch::async, [&, token = StopScope::current()] {
    const StopScope scope(token);
    elsewhere();
  });
  here();
  other.get();
}

}  // namespace doline
