#include "kernels/devices.hpp"

#include "kernels/gpu/device_choice.hpp"
#include "kernels/gpu/driver.hpp"

namespace doline {

const std::vector<DeviceInfo>& list_devices() { return found_devices().list; }

Device resolved(Device device, int turn) {
  return device.is_cpu() ? device : Device{Device::Kind::opencl, choose_device(found_devices(), device, turn).number};
}

const DeviceInfo& info_of(Device device) { return choose_device(found_devices(), device, 0); }

}  // namespace doline
