# find_package(doline) gives doline::cave and doline::evolve, which need only oneTBB and fmt.
# find_package(doline COMPONENTS io) adds doline::io, which needs HDF5, libpng, giflib, pugixml, zlib, zstd and ISA-L.
include(CMakeFindDependencyMacro)
find_dependency(TBB)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/doline-core.cmake)

if("io" IN_LIST doline_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/doline-io.cmake)
  enable_language(C)  # FindHDF5 needs it.
  find_dependency(HDF5 COMPONENTS C)
  find_dependency(Iconv)
  find_dependency(ZLIB)
  find_dependency(PNG)
  find_dependency(GIF)
  find_dependency(pugixml)
  include(${CMAKE_CURRENT_LIST_DIR}/compression.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/doline-io.cmake)
endif()

foreach(doline_component IN LISTS doline_FIND_COMPONENTS)
  if(TARGET doline::${doline_component})
    set(doline_${doline_component}_FOUND TRUE)
  elseif(doline_FIND_REQUIRED_${doline_component})
    set(doline_FOUND FALSE)
    set(doline_NOT_FOUND_MESSAGE "This doline has no ${doline_component}. The components are cave, evolve and io.")
  endif()
endforeach()
