#include "kernels/device.hpp"

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

Device parse_device(std::string_view text) {
  constexpr std::string_view numbered = "opencl:";
  const std::string name = lower(trim(text));
  if (name == "cpu") return {};
  if (name == "gpu") return {Device::Kind::gpu};
  if (name == "opencl") return {Device::Kind::opencl};
  if (!name.starts_with(numbered)) refuse("{} is not a device; use cpu, gpu, opencl or opencl:N", in_quotes(text));
  return {Device::Kind::opencl, static_cast<int>(parse_integer(name.substr(numbered.size()), 0, 9999))};
}

std::string to_string(Device device) {
  if (device.kind != Device::Kind::opencl) return device.is_cpu() ? "cpu" : "gpu";
  return device.number < 0 ? "opencl" : fmt::format("opencl:{}", device.number);
}

}  // namespace doline
