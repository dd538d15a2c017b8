cmake_minimum_required(VERSION 3.22)
project(doline VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Parallel simulation engine: caves by cellular automata, and game players by evolution")

option(DOLINE_FILES "Build doline::io and the program, which need HDF5 and the other file libraries" ON)
option(DOLINE_MPI "Let the program share jobs among MPI ranks, if MPI is found" ON)
option(DOLINE_PYTHON "Build the Python extension" OFF)
option(DOLINE_TESTS "Build the unit tests" OFF)
option(DOLINE_BENCH "Build the benchmarks" OFF)
option(DOLINE_WERROR "Treat compiler warnings as errors" OFF)
option(DOLINE_INSTALL "Add rules to install and package" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The libraries are static, and may end up in a plug-in or a Python extension.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include(GNUInstallDirs)
include(cmake/layers.cmake)
include(cmake/kernels.cmake)
include(cmake/headers.cmake)
include(cmake/players.cmake)

find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)
find_package(fmt REQUIRED)

doline_add_layer(kernels USES TBB::tbb fmt::fmt)
# On their own, so that bench/serial_share.cpp and tests/fuzz/readers.cpp can stand in for them.
set_property(SOURCE kernels/exec/parallel.cpp kernels/base/memory.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
doline_add_layer(cave ABOVE doline_kernels)
doline_add_layer(evolve ABOVE doline_kernels)
doline_embed_players(doline_evolve)

doline_publish(kernels bit_grid context error geometry isa rule values)
doline_publish(cave cave measures pins recipe shape sweep)
doline_publish(evolve board evolve game instruction match options player program)

if(DOLINE_FILES)
  enable_language(C)  # FindHDF5 needs it.
  find_package(HDF5 REQUIRED COMPONENTS C)
  find_package(ZLIB REQUIRED)
  find_package(PNG REQUIRED)
  find_package(GIF 5.1 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(tomlplusplus REQUIRED)
  find_package(CLI11 REQUIRED)

  doline_add_layer(io ABOVE doline_cave doline_evolve
    USES HDF5::HDF5 PNG::PNG GIF::GIF ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
         $<BUILD_INTERFACE:tomlplusplus::tomlplusplus>)
  set_property(SOURCE io/base/version.cpp PROPERTY COMPILE_DEFINITIONS DOLINE_VERSION="${PROJECT_VERSION}")
  # On its own, so that a user who links doline::io needs no toml++.
  set_property(SOURCE io/base/config.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  doline_publish(io files)
  doline_add_layer(run ABOVE doline_io)
  doline_add_layer(cli ABOVE doline_run USES CLI11::CLI11)

  # Apart from the rest of run/, so that only the program needs MPI.
  add_executable(doline cli/main.cpp run/ranks/cluster.cpp)
  target_link_libraries(doline PRIVATE doline_cli doline_options)
  if(DOLINE_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI COMPONENTS CXX)
  endif()
  if(DOLINE_MPI AND MPI_CXX_FOUND)
    target_link_libraries(doline PRIVATE MPI::MPI_CXX)
    target_compile_definitions(doline PRIVATE DOLINE_MPI)
  endif()
  add_subdirectory(python)
endif()

if(DOLINE_INSTALL AND NOT SKBUILD)
  include(cmake/package.cmake)
endif()
if(DOLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  add_executable(doline_fuzz tests/fuzz/readers.cpp)
  target_link_libraries(doline_fuzz PRIVATE doline_run doline_options -fsanitize=fuzzer)
endif()
if(DOLINE_BENCH)
  add_subdirectory(bench)
endif()
