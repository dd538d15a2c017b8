find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# A folder's tests compile as one file: GoogleTest's headers cost more than the tests do.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER sources EXCLUDE REGEX "^gpu/")
set(layers doline_run)
if(NOT DOLINE_FILES)
  list(FILTER sources EXCLUDE REGEX "^(io|run)/")
  set(layers doline_cave doline_evolve)
endif()
add_executable(doline_tests ${sources})
foreach(source IN LISTS sources)
  string(REGEX MATCH "^[a-z]+" group ${source})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(doline_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_options(doline_tests PRIVATE -O1)
target_compile_definitions(doline_tests PRIVATE DOLINE_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored")
target_sources(doline_tests PRIVATE $<$<CONFIG:Threads>:support/plain_threads.cpp>)
target_link_libraries(doline_tests PRIVATE ${layers} doline_options GTest::gmock GTest::gtest_main rapidcheck)
gtest_discover_tests(doline_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 600)

# For scripts/unit: a program of one test file, linked with only the layers that it needs.
if(CMAKE_BUILD_TYPE STREQUAL "Dev")
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^[a-z]+" layer ${source})
    string(MAKE_C_IDENTIFIER ${source} name)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_compile_definitions(${name} PRIVATE DOLINE_STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored")
    target_link_libraries(${name} PRIVATE doline_${layer} doline_options GTest::gmock GTest::gtest_main rapidcheck)
  endforeach()
endif()

add_subdirectory(gpu)

get_property(kernel_objects GLOBAL PROPERTY DOLINE_KERNEL_OBJECTS)
add_test(NAME Kernels.ShareNoFunctionWithTheRest
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${kernel_objects}" -P ${CMAKE_CURRENT_SOURCE_DIR}/kernels/exec/no_leaks.cmake)
set_tests_properties(Kernels.ShareNoFunctionWithTheRest PROPERTIES LABELS release)

if(DOLINE_FILES)
  # Only compiled here, so that the warnings and the linters see them.
  add_library(doline_extras OBJECT ../examples/consumer/level.cpp ../examples/consumer/breed.cpp fuzz/readers.cpp
    support/plain_threads.cpp)
  target_link_libraries(doline_extras PRIVATE doline_run doline_options)
  set_target_properties(doline_extras PROPERTIES UNITY_BUILD OFF)
endif()
