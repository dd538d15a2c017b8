// Where caves are filled, stepped and counted. Every device gives the same bits.
#pragma once

#include <string>
#include <string_view>

namespace doline {

struct Device {
  enum class Kind {
    cpu,
    gpu,     ///< The best real GPU.
    opencl,  ///< Any OpenCL device, which may be a CPU too.
  };

  Kind kind = Kind::cpu;
  int number = -1;  ///< Of an OpenCL device, as `list_devices` gives it; or -1 for the best.

  [[nodiscard]] bool is_cpu() const { return kind == Kind::cpu; }
  friend bool operator==(Device, Device) = default;
};

/// Reads "cpu", "gpu", "opencl" or "opencl:N". Throws InputError. It does not look for the device.
[[nodiscard]] Device parse_device(std::string_view text);
[[nodiscard]] std::string to_string(Device device);

}  // namespace doline
