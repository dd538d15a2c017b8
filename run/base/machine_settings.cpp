#include "run/base/machine_settings.hpp"

namespace doline {

Settings machine_settings(int& threads, Isa& isa) {
  return {
      integer_setting(key::threads, threads, 1, max_threads, "The number of threads; the result is the same with any")
          .by_default("the CPUs that the process may use"),
      {.name = key::isa,
       .type = ValueType::word,
       .placeholder = "NAME",
       .help = "Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any",
       .set = [&](std::string_view text) { isa = parse_isa(text); },
       .get = [&] { return Value(to_string(isa)); },
       .words = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"},
       .default_text = "the best that the CPU has"},
  };
}

Setting device_setting(Device& device) {
  return {.name = key::device,
          .type = ValueType::text,
          .placeholder = "NAME",
          .help =
              "Make caves on the cpu, on the best gpu, or on any OpenCL device, as opencl or opencl:N; the result is "
              "the same on any",
          .set = [&](std::string_view text) { device = parse_device(text); },
          .get = [&] { return Value(to_string(device)); }};
}

}  // namespace doline
