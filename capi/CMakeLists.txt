# The C library: the cave's stages, compiled again without threads, devices or files.
set(sources)
foreach(pattern capi/* kernels/* kernels/base/* kernels/grid/* kernels/random/* settings/* cave/* cave/settings/* cave/step/*
        cave/regions/* cave/make/*)
  file(GLOB found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${pattern}.cpp)
  list(APPEND sources ${found})
endforeach()
list(FILTER sources EXCLUDE REGEX "/(device|level|lattice_level|noise_levels)")
list(FILTER sources EXCLUDE REGEX "/(context|control_group|kept_signals|memory|sweep|arena|critical|percolation)\\.cpp$")
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  list(FILTER sources INCLUDE REGEX "^capi/")  # That build only lists them for clang-tidy, which sees the rest elsewhere.
endif()

if(EMSCRIPTEN)
  add_executable(doline_c)
else()
  add_library(doline_c SHARED)
endif()
foreach(source IN LISTS sources)
  set(path ${PROJECT_SOURCE_DIR}/${source})
  if(source MATCHES "_kernels\\.cpp$")
    doline_add_kernels(doline_c ${path})
  else()
    string(REGEX MATCH "^[a-z]+" layer ${source})
    target_sources(doline_c PRIVATE ${path})
    set_source_files_properties(${path} PROPERTIES UNITY_GROUP ${layer})
  endif()
endforeach()
set_target_properties(doline_c PROPERTIES OUTPUT_NAME doline UNITY_BUILD ON UNITY_BUILD_MODE GROUP
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(doline_c PRIVATE DOLINE_EXPORTS DOLINE_ONE_THREAD DOLINE_VERSION="${PROJECT_VERSION}")
target_compile_options(doline_c PRIVATE -ffunction-sections -fdata-sections)
target_link_libraries(doline_c PRIVATE doline_flags fmt::fmt-header-only)

if(EMSCRIPTEN)
  include(js/javascript.cmake)
elseif(WIN32)
  # With the C++ runtime inside, it needs only what Windows has.
  set_target_properties(doline_c PROPERTIES PREFIX "")
  target_link_options(doline_c PRIVATE -static -s LINKER:--gc-sections)
else()
  target_link_options(doline_c PRIVATE LINKER:--gc-sections LINKER:--no-undefined LINKER:--as-needed
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
