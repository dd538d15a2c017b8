// The settings of how any job runs. They change no result.
#pragma once

#include "kernels/context.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key threads{"threads"};
inline constexpr Key isa{"isa"};
inline constexpr Key device{"device"};
}  // namespace key

[[nodiscard]] Settings machine_settings(int& threads, Isa& isa);

/// Of the jobs that make caves.
[[nodiscard]] Setting device_setting(Device& device);

}  // namespace doline
