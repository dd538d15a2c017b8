// The shapes of parallel work, over oneTBB. Exceptions reach the caller, and every piece heeds the caller's stop token.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "kernels/base/interrupt.hpp"

namespace doline {

/// Calls `body(first, end)` on spans that together cover 0..count once. Unless the count is smaller, a span is at least
/// half of `grain` long.
void parallel_spans(std::int64_t count, std::int64_t grain,
                    const std::function<void(std::int64_t first, std::int64_t end)>& body);

/// Calls `body(i)` for each i in 0..count. Each call should take microseconds or more.
inline void parallel_each(std::int64_t count, const std::function<void(std::int64_t)>& body) {
  parallel_spans(count, 1, [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t i = first; i < end; ++i) {
      stop_if_interrupted();
      body(i);
    }
  });
}

/// Ordered by its fields in turn.
using SortKey = std::array<std::uint64_t, 3>;
void parallel_sort(std::span<SortKey> keys);

/// Runs `here` on the calling thread while other threads start on `elsewhere`.
void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere);

}  // namespace doline
