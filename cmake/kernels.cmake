# doline_add_kernels(TARGET SOURCE) compiles SOURCE once for each instruction set and adds the objects to TARGET.
# Only these objects get -m flags. See kernels/exec/simd.hpp and kernels/exec/dispatch.hpp.

set(DOLINE_ISAS scalar)
set(DOLINE_scalar_FLAGS -DDOLINE_SCALAR)
if(EMSCRIPTEN)
  # Emscripten turns SSE2 into WebAssembly's SIMD.
  set(DOLINE_ISAS sse2)
  set(DOLINE_sse2_FLAGS -DDOLINE_ARCH=sse2 -msse2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND DOLINE_ISAS sse2 avx2 avx512)
  set(DOLINE_sse2_FLAGS -DDOLINE_ARCH=sse2)
  set(DOLINE_avx2_FLAGS -DDOLINE_ARCH=avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(DOLINE_avx512_FLAGS -DDOLINE_ARCH=avx512bw -mavx2 -mbmi -mbmi2 -mpopcnt
      -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl -mprefer-vector-width=512)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 takes the deliberately undefined operand of its own intrinsics for a mistake (its bug 105593).
    list(APPEND DOLINE_avx512_FLAGS -Wno-uninitialized -Wno-maybe-uninitialized)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND DOLINE_ISAS neon)
  set(DOLINE_neon_FLAGS -DDOLINE_ARCH=neon64)
endif()

function(doline_add_kernels target source)
  cmake_path(GET source STEM stem)
  foreach(isa IN LISTS DOLINE_ISAS)
    set(objects ${stem}_${isa})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
    if(TARGET ${objects})
      continue()
    endif()
    add_library(${objects} OBJECT ${source})
    target_link_libraries(${objects} PRIVATE doline_flags xsimd)
    target_compile_options(${objects} PRIVATE -DDOLINE_ISA=${isa} ${DOLINE_${isa}_FLAGS})
    # g++ would regroup the circuits' XORs, and lose what they share.
    target_compile_options(${objects} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release,>>:-fno-tree-reassoc>)
    # Tracking the scope of every inlined vector makes a sanitized kernel several times slower to build and to run.
    # The kernels are where the tests spend their time, so they get more than the preset's -Og.
    target_compile_options(${objects} PRIVATE $<$<CONFIG:Sanitize>:-O1 -fno-sanitize-address-use-after-scope>)
    target_compile_options(${objects} PRIVATE $<$<CONFIG:Fuzz>:-fno-sanitize=fuzzer-no-link,undefined>)
    set_target_properties(${objects} PROPERTIES UNITY_BUILD OFF)
    set_property(GLOBAL APPEND PROPERTY DOLINE_KERNEL_OBJECTS $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
