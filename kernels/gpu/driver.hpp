// The few things that doline asks of a device's driver. opencl_driver.cpp does them through OpenCL 1.2.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kernels/device_info.hpp"

namespace doline {

/// Work items in every group of every kernel.
inline constexpr std::int64_t group_size = 64;

/// Rows that lie end to end in a buffer, and `host_stride` bytes apart on the host.
struct RowsInBuffer {
  std::int64_t offset;
  std::int64_t row_bytes;
  std::int64_t count;
  std::int64_t host_stride;
};

/// All work goes through one queue, in order. A function throws Error with the driver's cause if it fails. Any thread
/// may call them, but only one at a time `launch`.
class Driver {
 public:
  /// A buffer, a program or a kernel. Programs and kernels last as long as the process.
  using Handle = std::uint64_t;

  virtual ~Driver() = default;

  [[nodiscard]] virtual Handle allocate(std::int64_t bytes) = 0;
  virtual void release(Handle buffer) noexcept = 0;

  /// These two wait until they are done.
  virtual void write(Handle buffer, const RowsInBuffer& rows, const void* from) = 0;
  virtual void read(Handle buffer, const RowsInBuffer& rows, void* to) = 0;

  [[nodiscard]] virtual Handle compile(const std::string& source) = 0;
  [[nodiscard]] virtual std::string binary_of(Handle program) = 0;

  /// Gives 0 if the driver does not accept the binary.
  [[nodiscard]] virtual Handle load(const std::string& binary) = 0;
  [[nodiscard]] virtual Handle kernel_of(Handle program, const char* name) = 0;

  /// Each argument is a buffer or a 64-bit integer. It does not wait.
  virtual void launch(Handle kernel, std::int64_t groups, std::span<const std::uint64_t> arguments) = 0;
  virtual void finish() = 0;
};

struct FoundDevices {
  std::vector<DeviceInfo> list{};
  std::string why_none{};  ///< The cause and the fix, if the list is empty.
};

/// The first call looks for them.
[[nodiscard]] const FoundDevices& found_devices();

/// For one of those.
[[nodiscard]] std::unique_ptr<Driver> open_driver(const DeviceInfo& device);

}  // namespace doline
