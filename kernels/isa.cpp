#include "kernels/isa.hpp"

#include <array>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr std::array isa_names{"scalar", "sse2", "avx2", "avx512", "neon"};

}  // namespace

bool is_available(Isa isa) {
#if defined(__x86_64__)
  // Unlike xsimd 8, the compiler's test also asks whether the operating system saves the wide registers.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("popcnt");
  if (isa == Isa::avx2) return avx2;
  if (isa == Isa::avx512) {
    return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
  }
  if (isa == Isa::sse2) return true;
#elif defined(__wasm_simd128__)
  if (isa == Isa::sse2) return true;
#elif defined(__aarch64__)
  if (isa == Isa::neon) return true;
#endif
  return isa == Isa::scalar;
}

std::vector<Isa> available_isas() {
  std::vector<Isa> isas;
  for (std::size_t i = 0; i < isa_names.size(); ++i) {
    if (is_available(static_cast<Isa>(i))) isas.push_back(static_cast<Isa>(i));
  }
  return isas;
}

Isa best_isa() { return available_isas().back(); }

void require_available(Isa isa) {
  if (is_available(isa)) return;
  std::vector<std::string> names;
  for (const Isa other : available_isas()) names.push_back(to_string(other));
  refuse("this CPU cannot run {}; use {}", to_string(isa), one_of(names));
}

Isa parse_isa(std::string_view text) {
  if (lower(trim(text)) == "auto") return best_isa();
  const auto isa = static_cast<Isa>(parse_choice(text, {isa_names.begin(), isa_names.end()}));
  require_available(isa);
  return isa;
}

std::string to_string(Isa isa) { return isa_names.at(static_cast<std::size_t>(isa)); }

}  // namespace doline
