cmake_minimum_required(VERSION 3.22)
project(doline VERSION 0.1.0 LANGUAGES C CXX)  # FindHDF5 needs C.

option(DOLINE_TESTS "Build the unit tests" OFF)
option(DOLINE_BENCH "Build the benchmarks" OFF)
option(DOLINE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)
find_package(fmt REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)

add_library(doline_options INTERFACE)
target_include_directories(doline_options INTERFACE ${PROJECT_SOURCE_DIR})
# Fused multiply-add would make results depend on the CPU.
target_compile_options(doline_options INTERFACE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(doline_options INTERFACE -Wno-restrict)  # False alarms inside std::string (its bug 105329).
endif()
if(DOLINE_WERROR)
  target_compile_options(doline_options INTERFACE -Werror)
endif()

include(cmake/kernels.cmake)

# doline_add_layer(FOLDER) makes the library doline_FOLDER of the folder's sources. Those named *_kernels.cpp are kernels.
function(doline_add_layer folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB kernels CONFIGURE_DEPENDS ${folder}/*_kernels.cpp)
  list(FILTER sources EXCLUDE REGEX "(_kernels|/main)\\.cpp$")
  add_library(doline_${folder} STATIC ${sources})
  target_link_libraries(doline_${folder} PUBLIC doline_options ${ARGN})
  foreach(kernel IN LISTS kernels)
    doline_add_kernels(doline_${folder} ${kernel})
  endforeach()
endfunction()

doline_add_layer(kernels TBB::tbb fmt::fmt)
doline_add_layer(cave doline_kernels)
doline_add_layer(evolve doline_kernels)
doline_add_layer(io doline_cave doline_evolve HDF5::HDF5 PNG::PNG ZLIB::ZLIB nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_property(SOURCE io/version.cpp PROPERTY COMPILE_DEFINITIONS DOLINE_VERSION="${PROJECT_VERSION}")
doline_add_layer(run doline_io)
doline_add_layer(cli doline_run CLI11::CLI11)

add_executable(doline cli/main.cpp)
target_link_libraries(doline PRIVATE doline_cli)

if(DOLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(DOLINE_BENCH)
  add_subdirectory(bench)
endif()
