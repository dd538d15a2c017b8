# The target doline::zstd. Debian 12's zstd comes without a CMake package.
if(NOT TARGET doline::zstd)
  find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  find_library(ZSTD_LIBRARY zstd REQUIRED)
  add_library(doline::zstd UNKNOWN IMPORTED GLOBAL)
  set_target_properties(doline::zstd PROPERTIES
    IMPORTED_LOCATION ${ZSTD_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${ZSTD_INCLUDE_DIR})
endif()
