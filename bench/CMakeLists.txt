find_package(benchmark REQUIRED)

# The baselines get every instruction of this CPU, so that they are as fast as plain code can be.
file(GLOB baselines CONFIGURE_DEPENDS baseline_*.cpp)
add_library(doline_baselines STATIC ${baselines})
target_link_libraries(doline_baselines PRIVATE doline_options)
target_compile_options(doline_baselines PRIVATE -march=native)

file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
add_executable(doline_bench main.cpp ${benchmarks})
target_link_libraries(doline_bench PRIVATE doline_run doline_options doline_baselines benchmark::benchmark)
set_target_properties(doline_bench PROPERTIES UNITY_BUILD ON)

add_executable(doline_serial_share serial_share.cpp)
target_link_libraries(doline_serial_share PRIVATE doline_run doline_options)
