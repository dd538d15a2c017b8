// Stands in for kernels/gpu/opencl_driver.cpp, so that the same tests and benchmark run on a machine that has CUDA and
// no OpenCL. nvcc compiles the kernels, and must be on the path.
#include <cuda.h>

#include <array>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/gpu/driver.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

void require_success(CUresult status) {
  if (status == CUDA_SUCCESS) return;
  const char* name = "an unknown error";
  cuGetErrorName(status, &name);
  fail("CUDA failed with {}", name);
}

int attribute_of(CUdevice device, CUdevice_attribute attribute) {
  int value = 0;
  require_success(cuDeviceGetAttribute(&value, attribute, device));
  return value;
}

CUdevice device_numbered(int number) {
  CUdevice device = 0;
  require_success(cuDeviceGet(&device, number));
  return device;
}

FoundDevices search_for_devices() {
  FoundDevices found{.why_none = "CUDA shows no device"};
  int count = 0;
  if (cuInit(0) != CUDA_SUCCESS || cuDeviceGetCount(&count) != CUDA_SUCCESS) return found;
  for (int number = 0; number < count; ++number) {
    const CUdevice device = device_numbered(number);
    std::array<char, 256> name{};
    std::size_t memory = 0;
    require_success(cuDeviceGetName(name.data(), name.size(), device));
    require_success(cuDeviceTotalMem(&memory, device));
    found.list.push_back({.number = number,
                          .name = name.data(),
                          .driver = "CUDA",
                          .is_gpu = true,
                          .has_own_memory = true,
                          .compute_units = attribute_of(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                          .memory = static_cast<std::int64_t>(memory),
                          .largest_buffer = static_cast<std::int64_t>(memory)});
  }
  return found;
}

class CudaDriver : public Driver {
 public:
  explicit CudaDriver(CUdevice device) : device_(device) {
    require_success(cuDevicePrimaryCtxRetain(&context_, device));
  }

  Handle allocate(std::int64_t bytes) override {
    enter();
    CUdeviceptr buffer = 0;
    require_success(cuMemAlloc(&buffer, static_cast<std::size_t>(bytes)));
    return buffer;
  }

  void release(Handle buffer) noexcept override {
    cuCtxSetCurrent(context_);
    cuCtxSynchronize();
    cuMemFree(buffer);
  }

  void write(Handle buffer, const RowsInBuffer& rows, const void* from) override {
    for_each_piece(buffer, rows, [&](CUdeviceptr place, std::int64_t offset, std::size_t bytes) {
      return cuMemcpyHtoD(place, static_cast<const char*>(from) + offset, bytes);
    });
  }

  void read(Handle buffer, const RowsInBuffer& rows, void* to) override {
    for_each_piece(buffer, rows, [&](CUdeviceptr place, std::int64_t offset, std::size_t bytes) {
      return cuMemcpyDtoH(static_cast<char*>(to) + offset, place, bytes);
    });
  }

  Handle compile(const std::string& source) override {
    const std::string stem = std::filesystem::temp_directory_path() / fmt::format("doline-{:x}", fresh_seed());
    std::ofstream(stem + ".cu") << source;
    const std::string command = fmt::format("nvcc -w -cubin -arch=sm_{}{} -o {} {}",
                                            attribute_of(device_, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                                            attribute_of(device_, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
                                            shell_word(stem + ".cubin"), shell_word(stem + ".cu"));
    const int status = std::system(command.c_str());
    std::ostringstream binary;
    binary << std::ifstream(stem + ".cubin", std::ios::binary).rdbuf();
    for (const char* extension : {".cu", ".cubin"}) std::filesystem::remove(stem + extension);
    const Handle program = status == 0 ? load(binary.str()) : 0;
    if (program == 0) fail("the kernels did not compile and load: {}", command);
    binaries_[program] = binary.str();
    return program;
  }

  std::string binary_of(Handle program) override { return binaries_.at(program); }

  Handle load(const std::string& binary) override {
    enter();
    CUmodule program = nullptr;
    return cuModuleLoadData(&program, binary.data()) == CUDA_SUCCESS ? std::bit_cast<Handle>(program) : 0;
  }

  Handle kernel_of(Handle program, const char* name) override {
    enter();
    CUfunction kernel = nullptr;
    require_success(cuModuleGetFunction(&kernel, std::bit_cast<CUmodule>(program), name));
    return std::bit_cast<Handle>(kernel);
  }

  void launch(Handle kernel, std::int64_t groups, std::span<const std::uint64_t> arguments) override {
    enter();
    std::vector<void*> places;
    for (const std::uint64_t& argument : arguments) places.push_back(const_cast<std::uint64_t*>(&argument));
    require_success(cuLaunchKernel(std::bit_cast<CUfunction>(kernel), static_cast<unsigned>(groups), 1, 1, group_size,
                                   1, 1, 0, nullptr, places.data(), nullptr));
  }

  void finish() override {
    enter();
    require_success(cuCtxSynchronize());
  }

 private:
  /// CUDA keeps the current context for each thread.
  void enter() const { require_success(cuCtxSetCurrent(context_)); }

  template <class Copy>
  void for_each_piece(Handle buffer, RowsInBuffer rows, Copy copy) const {
    enter();
    if (rows.host_stride == rows.row_bytes) rows = {rows.offset, rows.row_bytes * rows.count, 1, 0};
    for (std::int64_t row = 0; row < rows.count; ++row) {
      require_success(copy(buffer + static_cast<Handle>(rows.offset + row * rows.row_bytes), row * rows.host_stride,
                           static_cast<std::size_t>(rows.row_bytes)));
    }
  }

  CUdevice device_;
  CUcontext context_ = nullptr;
  std::map<Handle, std::string> binaries_;
};

}  // namespace

const FoundDevices& found_devices() {
  static const FoundDevices found = search_for_devices();
  return found;
}

std::unique_ptr<Driver> open_driver(const DeviceInfo& device) {
  return std::make_unique<CudaDriver>(device_numbered(device.number));
}

}  // namespace doline
