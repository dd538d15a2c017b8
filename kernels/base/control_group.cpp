#include "kernels/base/control_group.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr double no_quota = std::numeric_limits<double>::infinity();

/// The least that `limit_in(folder, unified)` gives. The unified interface is version 2.
template <class Limit>
double tightest(const std::string& root, std::string_view controller, Limit limit_in) {
  double limit = no_quota;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    const bool unified = fields[1].empty();
    if (!unified && std::ranges::count(split(fields[1], ','), controller) == 0) continue;
    // The path is all that follows the second colon. It may have more, as containerd's names do.
    const std::string_view path = std::string_view(line).substr(line.find(':', line.find(':') + 1) + 1);
    for (std::string_view group = path;; group = group.substr(0, group.rfind('/'))) {
      const std::string folder = fmt::format("{}/sys/fs/cgroup/{}{}/", root, unified ? "" : controller, group);
      limit = std::min(limit, limit_in(folder, unified));
      if (group.find('/') == std::string_view::npos) break;
    }
  }
  return limit;
}

}  // namespace

double system_figure(const std::string& path, std::string_view key, double otherwise) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  double figure = 0;
  return file >> figure ? figure : otherwise;
}

double memory_quota(const std::string& root) {
  return tightest(root, "memory", [](const std::string& folder, bool unified) {
    return system_figure(folder + (unified ? "memory.max" : "memory.limit_in_bytes"), "", no_quota);
  });
}

double cpu_quota(const std::string& root) {
  return tightest(root, "cpu", [](const std::string& folder, bool unified) {
    double quota = 0;  // Of each period, in microseconds. None is "max" or -1.
    double period = 0;
    if (unified) {
      std::ifstream(folder + "cpu.max") >> quota >> period;
    } else {
      quota = system_figure(folder + "cpu.cfs_quota_us", "", 0);
      period = system_figure(folder + "cpu.cfs_period_us", "", 0);
    }
    return quota > 0 && period > 0 ? quota / period : no_quota;
  });
}

}  // namespace doline
