#include "kernels/gpu/accelerator.hpp"

#include <algorithm>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/geometry.hpp"
#include "kernels/gpu/device_choice.hpp"

namespace doline {
namespace {

/// Once no buffer is in use, no more than this is kept for later.
constexpr std::int64_t idle_spare_bytes = std::int64_t{3} << 28;

/// A copy goes in parts of about this size, between which it can be interrupted.
constexpr std::int64_t copy_bytes = std::int64_t{1} << 27;

DeviceTuning usual_tuning(const DeviceInfo& info) {
  const std::int64_t units = info.compute_units;
  return {.memory = info.memory / 8 * 7,  // The driver and the desktop need some.
          .largest_buffer = info.largest_buffer,
          .busy_items = units * (info.is_gpu ? 512 : 4 * group_size),
          .launch_work = units << 28,
          .own_circuit_updates = std::int64_t{1} << 33};
}

template <class Copy>
void copy_in_parts(const RowsInBuffer& rows, Copy copy) {
  const std::int64_t most = divide_up(copy_bytes, rows.row_bytes);
  for (std::int64_t done = 0; done < rows.count; done += most) {
    stop_if_interrupted();
    copy({rows.offset + done * rows.row_bytes, rows.row_bytes, std::min(most, rows.count - done), rows.host_stride},
         done * rows.host_stride);
  }
}

}  // namespace

DeviceBuffer::DeviceBuffer(Accelerator& device, std::int64_t bytes)
    : memory_(new Memory(device.take_memory(bytes)), {&device}), bytes_(bytes) {}

void DeviceBuffer::GiveBack::operator()(Memory* memory) const noexcept {
  device->give_back(*memory);
  delete memory;
}

void DeviceBuffer::write(const RowsInBuffer& rows, const void* from) {
  copy_in_parts(rows, [&](const RowsInBuffer& part, std::int64_t offset) {
    device().driver_->write(handle(), part, static_cast<const char*>(from) + offset);
  });
}

void DeviceBuffer::read(const RowsInBuffer& rows, void* to) const {
  copy_in_parts(rows, [&](const RowsInBuffer& part, std::int64_t offset) {
    device().driver_->read(handle(), part, static_cast<char*>(to) + offset);
  });
}

Accelerator::Accelerator(DeviceInfo about, std::unique_ptr<Driver> driver)
    : info(std::move(about)), tuning(usual_tuning(info)), driver_(std::move(driver)) {}

Accelerator::~Accelerator() { release_spares_beyond(0); }

void Accelerator::require_room(double bytes, int buffers, std::string_view what, std::string_view mend) const {
  const auto memory = static_cast<double>(tuning.memory);
  const auto largest = static_cast<double>(tuning.largest_buffer);
  if (buffers * bytes <= memory && bytes <= largest) return;
  throw Unsupported(phrase("{} needs {} on the device, in buffers of {}, and {} offers {}, in buffers of up to {}; {}",
                           what, format_bytes(buffers * bytes), format_bytes(bytes), info.name, format_bytes(memory),
                           format_bytes(largest), mend));
}

Driver::Handle Accelerator::kernel_named(const DeviceProgram& program, const char* name) {
  Driver::Handle& built = programs_[program];
  if (built == 0) built = build_program(*driver_, info, program);
  Driver::Handle& kernel = kernels_[{built, name}];
  if (kernel == 0) kernel = driver_->kernel_of(built, name);
  return kernel;
}

void Accelerator::run(const DeviceProgram& program, const char* kernel, Work work,
                      std::initializer_list<KernelArgument> arguments) {
  std::vector<std::uint64_t> words{0, static_cast<std::uint64_t>(work.items)};
  for (const KernelArgument argument : arguments) words.push_back(argument.bits);
  const std::int64_t groups = divide_up(work.items, group_size);
  const std::int64_t group_work = group_size * work.instructions;
  const std::int64_t launches = divide_up(groups, divide_up(tuning.launch_work, group_work));
  const std::int64_t most_groups = divide_up(groups, launches);
  for (std::int64_t first = 0; first < groups; first += most_groups) {
    stop_if_interrupted();
    const std::int64_t count = std::min(most_groups, groups - first);
    words[0] = static_cast<std::uint64_t>(first * group_size);
    const std::scoped_lock lock(launch_mutex_);
    driver_->launch(kernel_named(program, kernel), count, words);
    // The queue stays short too. A launch takes some time however little it does.
    queued_work_ += std::max(count * group_work, tuning.launch_work / 128);
    if (queued_work_ < 2 * tuning.launch_work) continue;
    queued_work_ = 0;
    driver_->finish();
  }
}

DeviceBuffer::Memory Accelerator::take_memory(std::int64_t bytes) {
  constexpr std::int64_t least_bytes = 4096;
  bytes = std::max(bytes, least_bytes);
  const std::scoped_lock lock(memory_mutex_);
  DeviceBuffer::Memory memory{0, bytes};
  if (const auto spare = spares_.lower_bound(bytes); spare != spares_.end() && spare->first <= bytes + bytes / 8) {
    memory = {spare->second, spare->first};
    spare_bytes_ -= spare->first;
    spares_.erase(spare);
  } else {
    release_spares_beyond(std::min(idle_spare_bytes, tuning.memory - used_bytes_ - bytes));
    memory.handle = driver_->allocate(bytes);
  }
  used_bytes_ += memory.capacity;
  return memory;
}

void Accelerator::give_back(DeviceBuffer::Memory memory) noexcept {
  const std::scoped_lock lock(memory_mutex_);
  spares_.emplace(memory.capacity, memory.handle);
  spare_bytes_ += memory.capacity;
  used_bytes_ -= memory.capacity;
  if (used_bytes_ == 0) release_spares_beyond(idle_spare_bytes);
}

void Accelerator::release_spares_beyond(std::int64_t bytes) noexcept {
  while (!spares_.empty() && spare_bytes_ > bytes) {
    const auto largest = std::prev(spares_.end());
    driver_->release(largest->second);
    spare_bytes_ -= largest->first;
    spares_.erase(largest);
  }
}

Accelerator& accelerator_of(Device device) {
  // They are never closed, since a driver may be gone by the time that a process destroys its statics.
  static auto* const open = new std::map<int, Accelerator>();
  static std::mutex mutex;
  const DeviceInfo& info = choose_device(found_devices(), device, 0);
  const std::scoped_lock lock(mutex);
  if (!open->contains(info.number)) open->try_emplace(info.number, info, open_driver(info));
  return open->at(info.number);
}

}  // namespace doline
