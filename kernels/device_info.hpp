// What an OpenCL device says of itself.
#pragma once

#include <cstdint>
#include <string>

namespace doline {

struct DeviceInfo {
  int number = 0;  ///< The N of "opencl:N".
  std::string name{};
  std::string driver{};  ///< Its platform and version.
  bool is_gpu = false;
  bool has_own_memory = false;  ///< As a graphics card has, and a GPU inside a CPU has not.
  int compute_units = 1;
  int megahertz = 0;
  std::int64_t memory = 0;          ///< In bytes.
  std::int64_t largest_buffer = 0;  ///< In bytes. A grid that is held whole must fit in one.
};

}  // namespace doline
