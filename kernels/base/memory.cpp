#include "kernels/base/memory.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <string>

#include "kernels/base/control_group.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

double available_memory() {
  double bytes = 1024 * system_figure("/proc/meminfo", "MemAvailable:", 0x1p36);
  bytes = std::min(bytes, memory_quota() - 1024 * system_figure("/proc/self/status", "VmRSS:", 0));
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    const double mapped = 1024 * system_figure("/proc/self/status", "VmSize:", 0);
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur) - mapped);
  }
  return std::max(bytes, 0.0);
}

}  // namespace

void require_memory(double bytes, std::string_view what, std::string_view mend) {
  if (bytes < 0x1p25) return;  // Asking the system would cost more than the work.
  const double available = available_memory();
  if (bytes > available) {
    throw Unsupported(fmt::format("{} needs {} of memory, and {} is available; {}", what, format_bytes(bytes),
                                  format_bytes(available), mend));
  }
}

}  // namespace doline
