# Installing, find_package(doline), and the .deb.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/doline)

install(DIRECTORY ${PROJECT_BINARY_DIR}/include/doline TYPE INCLUDE)
install(TARGETS doline_kernels doline_settings doline_cave doline_evolve EXPORT doline-core)
install(EXPORT doline-core NAMESPACE doline:: DESTINATION ${config_folder})
write_basic_package_version_file(doline-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/doline-config.cmake ${PROJECT_BINARY_DIR}/doline-config-version.cmake DESTINATION ${config_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(DOLINE_FILES)
  install(TARGETS doline_io EXPORT doline-io)
  install(EXPORT doline-io NAMESPACE doline:: DESTINATION ${config_folder})
  install(FILES cmake/compression.cmake DESTINATION ${config_folder})
  install(TARGETS doline)
  if(NOT CMAKE_BUILD_TYPE MATCHES "Sanitize|Threads|Fuzz")
    doline_install_reference(share)
  endif()
  set_target_properties(doline PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)  # For libraries from conda or a module.
  install(DIRECTORY players DESTINATION share/doline)
  install(DIRECTORY python/doline DESTINATION share/doline/python FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The doline project")
set(CPACK_PACKAGE_DESCRIPTION "The doline program, with its C++ libraries and their headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For linking the libraries, and for doline plot.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "libtbb-dev, libfmt-dev, libhdf5-dev, libpng-dev, libgif-dev, libpugixml-dev, zlib1g-dev, libzstd-dev, libisal-dev, python3-numpy, python3-h5py, python3-matplotlib")
include(CPack)
