# The linker keeps any one copy of an inline function. One compiled for AVX-512 would then crash on an older CPU, so every
# function that a kernel object offers must carry its instruction set's name.
list(FILTER OBJECTS EXCLUDE REGEX "_neon\\.dir")  # Every 64-bit Arm has NEON.
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --defined-only --extern-only ${object} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TW] [^\n]+" functions "${symbols}")
  if(NOT functions MATCHES "compiled_kernels")
    message(FATAL_ERROR "${object} offers no kernels")
  endif()
  list(FILTER functions EXCLUDE REGEX "compiled_kernels|doline(6scalar|4sse2|4avx2|6avx512)")
  if(functions)
    message(FATAL_ERROR "${object} shares ${functions}")
  endif()
endforeach()
