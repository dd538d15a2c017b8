// Choosing kernels at run time. A domain lists its kernels in a struct of function pointers. One source file, compiled
// once per instruction set by doline_add_kernels in CMake, specialises `compiled_kernels` for that struct.
#pragma once

#include "kernels/isa.hpp"

namespace doline {

template <class Table, Isa isa>
const Table& compiled_kernels();

/// Throws InputError if this CPU lacks `isa`.
template <class Table>
const Table& kernels_for(Isa isa) {
  require_available(isa);
#if defined(__wasm_simd128__)
  return compiled_kernels<Table, Isa::sse2>();
#else
#if defined(__x86_64__)
  if (isa == Isa::avx512) return compiled_kernels<Table, Isa::avx512>();
  if (isa == Isa::avx2) return compiled_kernels<Table, Isa::avx2>();
  if (isa == Isa::sse2) return compiled_kernels<Table, Isa::sse2>();
#elif defined(__aarch64__)
  if (isa == Isa::neon) return compiled_kernels<Table, Isa::neon>();
#endif
  return compiled_kernels<Table, Isa::scalar>();
#endif
}

}  // namespace doline
