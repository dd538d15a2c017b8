#include "kernels/base/memory.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The number after `key` in a file of the kernel's, or its first number if there is no key.
double system_figure(const std::string& path, std::string_view key, double otherwise) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  double figure = 0;
  return file >> figure ? figure : otherwise;
}

/// The tightest limit on this process's control group and its parents, in either version of the interface.
double control_group_limit() {
  double limit = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto fields = split(line, ':');
    if (fields.size() < 3 || (!fields[1].empty() && fields[1] != "memory")) continue;
    for (std::string_view group = fields[2];; group = group.substr(0, group.rfind('/'))) {
      const std::string path = fields[1].empty() ? fmt::format("/sys/fs/cgroup{}/memory.max", group)
                                                 : fmt::format("/sys/fs/cgroup/memory{}/memory.limit_in_bytes", group);
      limit = std::min(limit, system_figure(path, "", unlimited));
      if (group.find('/') == std::string_view::npos) break;
    }
  }
  return limit;
}

double available_memory() {
  double bytes = 1024 * system_figure("/proc/meminfo", "MemAvailable:", 0x1p36);
  bytes = std::min(bytes, control_group_limit() - 1024 * system_figure("/proc/self/status", "VmRSS:", 0));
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
