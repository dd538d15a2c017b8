// The limits that a container or a scheduler puts on this process, in either version of Linux's control groups.
#pragma once

#include <string>
#include <string_view>

namespace doline {

/// The number after `key` in a file of the kernel's, or its first number if there is no key.
[[nodiscard]] double system_figure(const std::string& path, std::string_view key, double otherwise);

// The tightest limit on the process's group and its parents, or infinity. `root` stands before /proc and /sys.
[[nodiscard]] double memory_quota(const std::string& root = "");  ///< In bytes.
[[nodiscard]] double cpu_quota(const std::string& root = "");     ///< In CPUs, such as 1.5.

}  // namespace doline
