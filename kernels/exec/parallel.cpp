#include "kernels/exec/parallel.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_sort.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

#include "kernels/context.hpp"

namespace doline {

void parallel_spans(std::int64_t count, std::int64_t grain,
                    const std::function<void(std::int64_t, std::int64_t)>& body) {
  if (count <= 0) return;
  stop_if_interrupted();
  if (count <= grain) return body(0, count);
  if (thread_count() == 1) {
    const std::int64_t length = std::max(16 * grain, count / 256);
    for (std::int64_t first = 0; first < count; first += length) {
      stop_if_interrupted();
      body(first, std::min(first + length, count));
    }
    return;
  }
  // Enough spans that the last to finish holds the others up little, and few enough to cost nothing.
  grain = std::max(grain, count / (64 * std::int64_t{thread_count()}));
  // Isolated, or the cancelling of an outer loop would end this one early without an exception.
  tbb::task_group_context group(tbb::task_group_context::isolated);
  tbb::parallel_for(
      tbb::blocked_range<std::int64_t>(0, count, static_cast<std::size_t>(grain)),
      [&, token = StopScope::current()](const auto& span) {
        const StopScope scope(token);
        stop_if_interrupted();
        body(span.begin(), span.end());
      },
      tbb::simple_partitioner(), group);
}

void parallel_sort(std::span<SortKey> keys) { tbb::parallel_sort(keys.begin(), keys.end()); }

void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere) {
  if (thread_count() == 1) {
    here();
    return elsewhere();
  }
  tbb::task_group group;
  group.run([&, token = StopScope::current()] {
    const StopScope scope(token);
    elsewhere();
  });
  group.run_and_wait(here);
}

}  // namespace doline
