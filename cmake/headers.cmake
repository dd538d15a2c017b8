# doline_publish(FOLDER HEADER...) makes a layer the target doline::FOLDER, with those headers as <doline/FOLDER/...>.
# They are copies whose includes start with doline/ too, so that no name as common as "io/" enters a user's search path.
function(doline_publish folder)
  set(root ${PROJECT_BINARY_DIR}/include)
  foreach(name IN LISTS ARGN)
    set(source ${PROJECT_SOURCE_DIR}/${folder}/${name}.hpp)
    file(READ ${source} text)
    string(REPLACE "#include \"" "#include \"doline/" text "${text}")
    file(CONFIGURE OUTPUT ${root}/doline/${folder}/${name}.hpp CONTENT "@text@" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  endforeach()
  add_library(doline::${folder} ALIAS doline_${folder})
  set_target_properties(doline_${folder} PROPERTIES EXPORT_NAME ${folder})
  target_compile_features(doline_${folder} PUBLIC cxx_std_20)
  target_include_directories(doline_${folder} INTERFACE
    $<BUILD_INTERFACE:${root}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()
