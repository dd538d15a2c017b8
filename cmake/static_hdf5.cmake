# A shared HDF5 brings libcurl and thirty more libraries, which take longer to load than a small cave takes to make.
# From the static library, the program takes only the parts that it calls, and those need none of them.
if(DOLINE_STATIC_HDF5 AND NOT SKBUILD AND HDF5_C_LIBRARY_hdf5 AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  cmake_path(REPLACE_EXTENSION HDF5_C_LIBRARY_hdf5 ${CMAKE_STATIC_LIBRARY_SUFFIX} OUTPUT_VARIABLE hdf5_archive)
  if(EXISTS ${hdf5_archive})
    # After the layers that call it, and before the shared library, which is then not needed.
    target_link_libraries(doline PRIVATE doline_run doline_io ${hdf5_archive})
    target_link_options(doline PRIVATE LINKER:--as-needed)
  endif()
endif()
