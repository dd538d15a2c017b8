// What stands in for threads, devices and the system's files in the C library.
#include "cave/step/device_backend.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

int thread_count() { return 1; }

void parallel_spans(std::int64_t count, std::int64_t /*grain*/,
                    const std::function<void(std::int64_t, std::int64_t)>& body) {
  if (count > 0) body(0, count);
}

void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere) {
  here();
  elsewhere();
}

const Backend& device_backend(Device /*device*/) { refuse("the C library has no devices"); }

/// It cannot ask the system what is free. So it refuses only what no game could want, and leaves the rest to malloc.
void require_memory(double bytes, std::string_view what, std::string_view mend) {
  constexpr double most = sizeof(void*) == 4 ? 0x1p30 : 0x1p33;
  if (bytes > most)
    refuse("{} needs {} of memory, and the limit is {}; {}", what, format_bytes(bytes), format_bytes(most), mend);
}

}  // namespace doline
