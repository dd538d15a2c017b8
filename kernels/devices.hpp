// Finding the OpenCL devices. The first call loads the OpenCL library.
#pragma once

#include <vector>

#include "kernels/device.hpp"
#include "kernels/device_info.hpp"

namespace doline {

/// It is empty if there is no library or no driver.
[[nodiscard]] const std::vector<DeviceInfo>& list_devices();

/// The CPU, or the one OpenCL device that is meant, with its number. Processes that share a machine give their `turn`,
/// from 0, and so take its GPUs in turn. Throws InputError if there is no such device.
[[nodiscard]] Device resolved(Device device, int turn = 0);

/// Of that device, which is not the CPU.
[[nodiscard]] const DeviceInfo& info_of(Device device);

}  // namespace doline
