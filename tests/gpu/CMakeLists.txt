# These need only the cave part, so that scripts/gpu-check can take them to a machine that has nothing installed.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_library(doline_gpu_test_code OBJECT ${sources})
target_compile_options(doline_gpu_test_code PRIVATE -O1)
target_link_libraries(doline_gpu_test_code PUBLIC doline_cave doline_options GTest::gmock GTest::gtest_main)
add_library(doline_gpu_speed_code OBJECT speed.cpp)
target_link_libraries(doline_gpu_speed_code PUBLIC doline_cave doline_options)

add_executable(doline_gpu_tests)
target_link_libraries(doline_gpu_tests PRIVATE doline_gpu_test_code)
add_executable(doline_gpu_speed)
target_link_libraries(doline_gpu_speed PRIVATE doline_gpu_speed_code)

# One process, which loads each kernel once. The sanitizers cannot see into a driver, so their presets leave it out.
add_test(NAME Gpu COMMAND doline_gpu_tests)
set_tests_properties(Gpu PROPERTIES LABELS release TIMEOUT 900 COST 100
  ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_SOURCE_DIR}/build/cache")

option(DOLINE_CUDA_CHECK "Also build the GPU's tests and benchmark on CUDA's driver, for a machine without OpenCL" OFF)
if(DOLINE_CUDA_CHECK)
  find_package(CUDAToolkit REQUIRED)
  foreach(program test speed)
    add_executable(doline_cuda_${program} cuda_driver.cpp)
    target_link_libraries(doline_cuda_${program} PRIVATE doline_gpu_${program}_code CUDA::cuda_driver)
  endforeach()
  set_target_properties(doline_cuda_test PROPERTIES OUTPUT_NAME doline_cuda_tests)
endif()
