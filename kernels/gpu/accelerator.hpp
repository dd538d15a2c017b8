// An open device: its memory, its kernels, and launches that are kept short.
#pragma once

#include <initializer_list>
#include <map>
#include <mutex>
#include <utility>

#include "kernels/device.hpp"
#include "kernels/gpu/programs.hpp"

namespace doline {

class Accelerator;

/// Memory on a device. What it holds at first is undefined.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  DeviceBuffer(Accelerator& device, std::int64_t bytes);

  /// A copy of plain data.
  template <class Item>
  DeviceBuffer(Accelerator& device, const std::vector<Item>& items)
      : DeviceBuffer(device, std::ssize(items) * std::int64_t{sizeof(Item)}) {
    write({0, bytes_, 1, bytes_}, items.data());
  }

  [[nodiscard]] Accelerator& device() const { return *memory_.get_deleter().device; }
  [[nodiscard]] bool empty() const { return !memory_; }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }
  [[nodiscard]] Driver::Handle handle() const { return memory_->handle; }

  void write(const RowsInBuffer& rows, const void* from);
  void read(const RowsInBuffer& rows, void* to) const;

  template <class Item>
  [[nodiscard]] std::vector<Item> items() const {
    std::vector<Item> all(static_cast<std::size_t>(bytes_) / sizeof(Item));
    read({0, bytes_, 1, bytes_}, all.data());
    return all;
  }

 private:
  friend class Accelerator;

  struct Memory {
    Driver::Handle handle;
    std::int64_t capacity;
  };
  struct GiveBack {
    Accelerator* device;
    void operator()(Memory* memory) const noexcept;
  };

  std::unique_ptr<Memory, GiveBack> memory_;
  std::int64_t bytes_ = 0;
};

/// A kernel's argument.
struct KernelArgument {
  KernelArgument(const DeviceBuffer& buffer) : bits(buffer.handle()) {}
  KernelArgument(std::int64_t number) : bits(static_cast<std::uint64_t>(number)) {}

  std::uint64_t bits;
};

/// How work is cut up for a device. Nothing here changes a result, and tests set it to reach every path on small grids.
struct DeviceTuning {
  std::int64_t memory;          ///< Bytes that doline may use.
  std::int64_t largest_buffer;  ///< In bytes.
  std::int64_t busy_items;      ///< So many work items fill it.
  /// The instructions of all items in one launch. They take some milliseconds on a GPU and a tenth of a second on a
  /// CPU, so Ctrl-C is soon answered and a desktop's watchdog never fires.
  std::int64_t launch_work;
  /// The cell updates from which a rule is worth compiling a circuit for.
  std::int64_t own_circuit_updates;
};

/// Any thread may use it. Its functions heed the thread's stop token, and throw Error if the device fails.
class Accelerator {
 public:
  Accelerator(DeviceInfo about, std::unique_ptr<Driver> driver);
  Accelerator(const Accelerator&) = delete;
  Accelerator& operator=(const Accelerator&) = delete;
  ~Accelerator();

  /// Throws Unsupported, with the amounts, unless that many buffers of that size fit. `what` begins the message.
  void require_room(double bytes, int buffers, std::string_view what, std::string_view mend) const;

  struct Work {
    std::int64_t items;
    std::int64_t instructions;  ///< Of each item, roughly.
  };

  /// Runs the kernel on the items from 0 on, in as many launches as that needs. Before the arguments it gets the first
  /// item of the launch, and the number of all items. It may return before the device is done.
  void run(const DeviceProgram& program, const char* kernel, Work work,
           std::initializer_list<KernelArgument> arguments);

  const DeviceInfo info;
  DeviceTuning tuning;

 private:
  friend class DeviceBuffer;

  [[nodiscard]] Driver::Handle kernel_named(const DeviceProgram& program, const char* name);
  [[nodiscard]] DeviceBuffer::Memory take_memory(std::int64_t bytes);
  void give_back(DeviceBuffer::Memory memory) noexcept;
  void release_spares_beyond(std::int64_t bytes) noexcept;

  std::unique_ptr<Driver> driver_;

  std::mutex launch_mutex_;
  std::map<DeviceProgram, Driver::Handle> programs_;
  std::map<std::pair<Driver::Handle, std::string_view>, Driver::Handle> kernels_;
  std::int64_t queued_work_ = 0;

  std::mutex memory_mutex_;
  std::multimap<std::int64_t, Driver::Handle> spares_;  ///< By size. Allocating takes longer than many a kernel.
  std::int64_t spare_bytes_ = 0;
  std::int64_t used_bytes_ = 0;
};

/// `device` is not the CPU. It is opened once, and stays open. Throws InputError if there is no such device.
[[nodiscard]] Accelerator& accelerator_of(Device device);

}  // namespace doline
