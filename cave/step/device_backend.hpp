// The back end that runs on a GPU, or any other OpenCL device.
#pragma once

#include "cave/step/backend.hpp"

namespace doline {

/// `device` is not the CPU. Throws InputError if there is no such device.
[[nodiscard]] const Backend& device_backend(Device device);

}  // namespace doline
