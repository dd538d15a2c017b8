#include "kernels/gpu/device_choice.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

int class_of(const DeviceInfo& device) { return !device.is_gpu ? 0 : device.has_own_memory ? 2 : 1; }

std::string names_of(const std::vector<DeviceInfo>& devices) {
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (const DeviceInfo& device : devices) names.push_back(fmt::format("opencl:{} ({})", device.number, device.name));
  return listed(names, "and");
}

}  // namespace

const DeviceInfo& choose_device(const FoundDevices& found, Device wish, int turn) {
  const std::vector<DeviceInfo>& all = found.list;
  if (all.empty()) refuse("`device={}`: {}", to_string(wish), found.why_none);
  if (wish.number >= std::ssize(all))
    refuse("`device={}`: there is no such device; this machine has {}", to_string(wish), names_of(all));
  if (wish.number >= 0) return all[static_cast<std::size_t>(wish.number)];

  const int best_class = class_of(std::ranges::max(all, {}, class_of));
  if (wish.kind == Device::Kind::gpu && best_class == 0) {
    refuse("`device=gpu`: OpenCL shows no GPU, only {}; install the GPU's OpenCL driver, or use `device=cpu`",
           names_of(all));
  }
  std::vector<const DeviceInfo*> best;
  for (const DeviceInfo& device : all) {
    if (class_of(device) == best_class) best.push_back(&device);
  }
  std::ranges::stable_sort(best, std::greater(),
                           [](const DeviceInfo* device) { return device->compute_units * device->megahertz; });
  return *best[static_cast<std::size_t>(turn) % best.size()];
}

}  // namespace doline
