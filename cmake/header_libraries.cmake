# The two libraries that the C library needs, which are only headers. A cross compiler must not see the rest of this
# system's headers, so it gets a folder with links to these alone.
function(doline_use_headers target header)
  cmake_path(GET header PARENT_PATH folder)
  find_path(DOLINE_${folder}_INCLUDE ${header} HINTS ENV CONDA_PREFIX PATHS /usr /usr/local PATH_SUFFIXES include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
  file(CREATE_LINK ${DOLINE_${folder}_INCLUDE}/${folder} ${PROJECT_BINARY_DIR}/headers/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/headers)
endfunction()

doline_use_headers(xsimd xsimd/xsimd.hpp)
doline_use_headers(fmt::fmt-header-only fmt/format.h)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
