// OpenCL is loaded at run time, so that doline starts on a machine without it.
#include "kernels/gpu/driver.hpp"

#include "kernels/base/refuse.hpp"

#ifdef DOLINE_OPENCL

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <bit>

#include "kernels/base/kept_signals.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// By the process's own order of search, so that a preloaded tool such as Oclgrind comes first.
template <class Function>
Function* function_named(const char* name) {
  void* const found = dlsym(RTLD_DEFAULT, name);
  if (found == nullptr) fail("the OpenCL library has no {}; install one of version 1.2 or later", name);
  return reinterpret_cast<Function*>(found);
}

/// An OpenCL function, which is looked up on first use.
#define DOLINE_CL(name)                                                    \
  ([] {                                                                    \
    static auto* const function = function_named<decltype(::name)>(#name); \
    return function;                                                       \
  }())

void require_success(cl_int status, std::string_view doing) {
  if (status == CL_SUCCESS) return;
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    fail("the device ran out of memory while {} (OpenCL error {}); end other programs that use it, or use `device=cpu`",
         doing, status);
  }
  fail("the device failed while {} (OpenCL error {}); it may have been reset, so try again, or use `device=cpu`", doing,
       status);
}

/// `ask(size, value, size_wanted)` is one of OpenCL's queries. It gives an empty list if that fails.
template <class Item, class Size = std::size_t, class Ask>
std::vector<Item> list_from(Ask ask) {
  Size count = 0;
  if (ask(Size{0}, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Item> items(count);
  return ask(count, items.data(), nullptr) == CL_SUCCESS ? items : std::vector<Item>();
}

template <class Query, class... Subject>
std::string text_from(Query* query, Subject... subject) {
  std::vector<char> text = list_from<char>([&](auto... answer) { return query(subject..., answer...); });
  text.push_back('\0');
  return std::string(trim(text.data()));
}

/// It is 0 if the device does not know the question.
template <class Number>
Number number_of(cl_device_id device, cl_device_info question) {
  Number number = 0;
  DOLINE_CL(clGetDeviceInfo)(device, question, sizeof(number), &number, nullptr);
  return number;
}

DeviceInfo describe(cl_device_id device, cl_platform_id platform, int number) {
  const auto text = [&](cl_device_info question) { return text_from(DOLINE_CL(clGetDeviceInfo), device, question); };
  const auto type = number_of<cl_device_type>(device, CL_DEVICE_TYPE);
  const std::string platform_name =
      text_from(DOLINE_CL(clGetPlatformInfo), platform, cl_platform_info{CL_PLATFORM_NAME});
  return {.number = number,
          .name = printable(text(CL_DEVICE_NAME)),
          .driver = printable(platform_name + ' ' + text(CL_DRIVER_VERSION)),
          .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0,  // A simulator says both.
          .has_own_memory = number_of<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_FALSE,
          .compute_units = std::max(number_of<cl_int>(device, CL_DEVICE_MAX_COMPUTE_UNITS), 1),
          .megahertz = number_of<cl_int>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY),
          .memory = number_of<cl_long>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
          .largest_buffer = number_of<cl_long>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
}

struct Search {
  FoundDevices found;
  std::vector<cl_device_id> ids;
};

Search search_for_devices() {
  const KeptSignals kept;
  Search search;
  if (dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL) == nullptr) {
    search.found.why_none =
        "the OpenCL library cannot be loaded; install it (on Debian, ocl-icd-libopencl1) and the GPU's OpenCL driver";
    return search;
  }
  for (cl_platform_id platform : list_from<cl_platform_id, cl_uint>(DOLINE_CL(clGetPlatformIDs))) {
    const auto ask = [&](auto... answer) { return DOLINE_CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, answer...); };
    for (cl_device_id device : list_from<cl_device_id, cl_uint>(ask)) {
      search.found.list.push_back(describe(device, platform, static_cast<int>(search.ids.size())));
      search.ids.push_back(device);
    }
  }
  if (search.ids.empty()) {
    search.found.why_none =
        "OpenCL shows no device; install the GPU's OpenCL driver, which must be named in /etc/OpenCL/vendors";
  }
  return search;
}

const Search& the_search() {
  static const Search search = search_for_devices();
  return search;
}

class OpenClDriver : public Driver {
 public:
  explicit OpenClDriver(cl_device_id device) : device_(device) {
    const KeptSignals kept;
    cl_int status = CL_SUCCESS;
    context_ = DOLINE_CL(clCreateContext)(nullptr, 1, &device_, nullptr, nullptr, &status);
    require_success(status, "starting");
    queue_ = DOLINE_CL(clCreateCommandQueue)(context_, device_, 0, &status);
    require_success(status, "starting");
  }

  Handle allocate(std::int64_t bytes) override {
    cl_int status = CL_SUCCESS;
    cl_mem buffer =
        DOLINE_CL(clCreateBuffer)(context_, CL_MEM_READ_WRITE, static_cast<std::size_t>(bytes), nullptr, &status);
    require_success(status, "allocating " + format_bytes(static_cast<double>(bytes)));
    return std::bit_cast<Handle>(buffer);
  }

  void release(Handle buffer) noexcept override { DOLINE_CL(clReleaseMemObject)(std::bit_cast<cl_mem>(buffer)); }

  void write(Handle buffer, const RowsInBuffer& rows, const void* from) override {
    copy(DOLINE_CL(clEnqueueWriteBuffer), DOLINE_CL(clEnqueueWriteBufferRect), buffer, rows, from);
  }

  void read(Handle buffer, const RowsInBuffer& rows, void* to) override {
    copy(DOLINE_CL(clEnqueueReadBuffer), DOLINE_CL(clEnqueueReadBufferRect), buffer, rows, to);
  }

  Handle compile(const std::string& source) override {
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    cl_program program = DOLINE_CL(clCreateProgramWithSource)(context_, 1, &text, nullptr, &status);
    require_success(status, "compiling");
    if (status = build(program); status != CL_SUCCESS) {
      constexpr std::size_t most_shown = 400;
      const std::string log =
          text_from(DOLINE_CL(clGetProgramBuildInfo), program, device_, cl_program_build_info{CL_PROGRAM_BUILD_LOG});
      fail("the device's driver cannot compile doline's kernels (OpenCL error {}: {}); update it, or use `device=cpu`",
           status, printable(log.substr(0, most_shown)));
    }
    return std::bit_cast<Handle>(program);
  }

  std::string binary_of(Handle program) override {
    const auto ask = [&](cl_program_info question, auto* answer) {
      return DOLINE_CL(clGetProgramInfo)(std::bit_cast<cl_program>(program), question, sizeof(*answer), answer,
                                         nullptr);
    };
    std::size_t bytes = 0;
    if (ask(CL_PROGRAM_BINARY_SIZES, &bytes) != CL_SUCCESS) return "";
    std::string binary(bytes, '\0');
    char* place = binary.data();
    return ask(CL_PROGRAM_BINARIES, &place) == CL_SUCCESS ? binary : "";
  }

  Handle load(const std::string& binary) override {
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const std::size_t size = binary.size();
    cl_int status = CL_SUCCESS;
    cl_program program = DOLINE_CL(clCreateProgramWithBinary)(context_, 1, &device_, &size, &bytes, nullptr, &status);
    return status == CL_SUCCESS && build(program) == CL_SUCCESS ? std::bit_cast<Handle>(program) : 0;
  }

  Handle kernel_of(Handle program, const char* name) override {
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = DOLINE_CL(clCreateKernel)(std::bit_cast<cl_program>(program), name, &status);
    require_success(status, "loading a kernel");
    return std::bit_cast<Handle>(kernel);
  }

  void launch(Handle handle, std::int64_t groups, std::span<const std::uint64_t> arguments) override {
    auto* const kernel = std::bit_cast<cl_kernel>(handle);
    for (cl_uint place = 0; const std::uint64_t& argument : arguments)
      require_success(DOLINE_CL(clSetKernelArg)(kernel, place++, sizeof(argument), &argument), "starting a kernel");
    const auto items = static_cast<std::size_t>(groups * group_size);
    const auto in_group = static_cast<std::size_t>(group_size);
    require_success(
        DOLINE_CL(clEnqueueNDRangeKernel)(queue_, kernel, 1, nullptr, &items, &in_group, 0, nullptr, nullptr),
        "starting a kernel");
  }

  void finish() override { require_success(DOLINE_CL(clFinish)(queue_), "running a kernel"); }

 private:
  cl_int build(cl_program program) {
    // NVIDIA's GPUs have the instruction for three-input logic from compute capability 5 on.
    constexpr cl_device_info nvidia_capability = 0x4000;
    const std::string extensions = text_from(DOLINE_CL(clGetDeviceInfo), device_, cl_device_info{CL_DEVICE_EXTENSIONS});
    const bool is_nvidia = extensions.find("cl_nv_device_attribute_query") != std::string::npos;
    const char* options = is_nvidia && number_of<cl_uint>(device_, nvidia_capability) >= 5 ? "-w -D INLINE_PTX" : "-w";
    return DOLINE_CL(clBuildProgram)(program, 1, &device_, options, nullptr, nullptr);
  }

  /// Short rows would be slow one by one, but they lie end to end on the host too.
  template <class Whole, class ByRows, class Host>
  void copy(Whole* whole, ByRows* by_rows, Handle handle, const RowsInBuffer& rows, Host* host) {
    auto* const buffer = std::bit_cast<cl_mem>(handle);
    const auto offset = static_cast<std::size_t>(rows.offset);
    const std::array<std::size_t, 3> region{static_cast<std::size_t>(rows.row_bytes),
                                            static_cast<std::size_t>(rows.count), 1};
    const std::array<std::size_t, 3> in_buffer{offset % region[0], offset / region[0], 0};
    const std::array<std::size_t, 3> on_host{};
    require_success(rows.host_stride == rows.row_bytes
                        ? whole(queue_, buffer, CL_TRUE, offset, region[0] * region[1], host, 0, nullptr, nullptr)
                        : by_rows(queue_, buffer, CL_TRUE, in_buffer.data(), on_host.data(), region.data(), region[0],
                                  0, static_cast<std::size_t>(rows.host_stride), 0, host, 0, nullptr, nullptr),
                    "copying cells");
  }

  cl_device_id device_;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
};

}  // namespace

const FoundDevices& found_devices() { return the_search().found; }

std::unique_ptr<Driver> open_driver(const DeviceInfo& device) {
  return std::make_unique<OpenClDriver>(the_search().ids.at(static_cast<std::size_t>(device.number)));
}

}  // namespace doline

#else

namespace doline {

const FoundDevices& found_devices() {
  static const FoundDevices none{.why_none =
                                     "this doline was built without OpenCL's headers; install them (on Debian, "
                                     "opencl-c-headers) and build it again"};
  return none;
}

std::unique_ptr<Driver> open_driver(const DeviceInfo& /*device*/) { refuse("{}", found_devices().why_none); }

}  // namespace doline

#endif
