# The targets doline::zstd and doline::isal. Debian 12 has no CMake package for either.
function(doline_import_library name header)
  if(TARGET doline::${name})
    return()
  endif()
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${prefix}_LIBRARY ${name} REQUIRED)
  add_library(doline::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(doline::${name} PROPERTIES
    IMPORTED_LOCATION ${${prefix}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

doline_import_library(zstd zstd.h)
doline_import_library(isal isa-l/igzip_lib.h)
