// The text of the device's programs, and a cache of their binaries.
#pragma once

#include <string>
#include <string_view>

#include "kernels/gpu/driver.hpp"

namespace doline {

/// One of the .cl files in this folder, and what is written for it at run time.
struct DeviceProgram {
  std::string_view name;
  std::string definitions{};

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied comparison with 0 for one with a pointer.
  friend auto operator<=>(const DeviceProgram&, const DeviceProgram&) = default;
};

/// common.cl, the definitions, and then the file.
[[nodiscard]] std::string source_of(const DeviceProgram& program);

/// Loads the binary from $XDG_CACHE_HOME/doline or ~/.cache/doline, or compiles it and keeps it there. A cache that is
/// damaged or cannot be written only costs time.
[[nodiscard]] Driver::Handle build_program(Driver& driver, const DeviceInfo& device, const DeviceProgram& program);

}  // namespace doline
