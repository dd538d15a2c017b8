find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# A folder's tests compile as one file: GoogleTest's headers cost more than the tests do.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(doline_tests ${sources})
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(doline_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_options(doline_tests PRIVATE -O1)
target_link_libraries(doline_tests PRIVATE doline_run GTest::gmock GTest::gtest_main rapidcheck)
target_compile_definitions(doline_tests PRIVATE DOLINE_PLAYERS="${PROJECT_SOURCE_DIR}/players")
gtest_discover_tests(doline_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 600)

get_property(kernel_objects GLOBAL PROPERTY DOLINE_KERNEL_OBJECTS)
add_test(NAME Kernels.ShareNoFunctionWithTheRest
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${kernel_objects}" -P ${CMAKE_CURRENT_SOURCE_DIR}/kernels/no_leaks.cmake)
set_tests_properties(Kernels.ShareNoFunctionWithTheRest PROPERTIES LABELS release)
