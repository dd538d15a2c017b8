# What all of doline's own code is compiled with, and none of its users'.
add_library(doline_flags INTERFACE)
target_include_directories(doline_flags INTERFACE ${PROJECT_SOURCE_DIR})
# Fused multiply-add would make results depend on the CPU.
target_compile_options(doline_flags INTERFACE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(doline_flags INTERFACE -Wno-restrict)  # False alarms inside std::string (its bug 105329).
endif()
if(DOLINE_WERROR)
  target_compile_options(doline_flags INTERFACE -Werror)
endif()
if(NOT CMAKE_BUILD_TYPE)
  target_compile_options(doline_flags INTERFACE -O3)  # A project that fetches doline may have chosen none.
endif()

# The same with the libraries that all layers use. The kernels and the C library do without.
add_library(doline_options INTERFACE)
target_link_libraries(doline_options INTERFACE doline_flags TBB::tbb fmt::fmt)

# doline_add_layer(FOLDER [ABOVE LAYER...] [USES LIBRARY...]) makes the library doline_FOLDER of the sources in the
# folder and its subfolders. Those named *_kernels.cpp are kernels.
function(doline_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${folder}/*_kernels.cpp)
  list(FILTER sources EXCLUDE REGEX "(_kernels|/main|/cluster)\\.cpp$")
  add_library(doline_${folder} STATIC ${sources})
  target_link_libraries(doline_${folder} PUBLIC ${layer_ABOVE} PRIVATE $<BUILD_INTERFACE:doline_options> ${layer_USES})
  foreach(kernel IN LISTS kernels)
    doline_add_kernels(doline_${folder} ${kernel})
  endforeach()
endfunction()
