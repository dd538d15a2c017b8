// Which of a machine's devices a user means.
#pragma once

#include "kernels/device.hpp"
#include "kernels/gpu/driver.hpp"

namespace doline {

/// `wish` is not the CPU. Unless it has a number, the devices of the best class are taken in turn, fastest first:
/// graphics cards, or else GPUs inside a CPU, or else any others. Throws InputError if there is no such device.
[[nodiscard]] const DeviceInfo& choose_device(const FoundDevices& found, Device wish, int turn);

}  // namespace doline
