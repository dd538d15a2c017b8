# Puts the npm package into npm/ of the build folder, and writes playground.html beside that.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(npm ${PROJECT_BINARY_DIR}/npm)

# The module holds its WebAssembly as text, so that it needs no help from a bundler or a server.
set_target_properties(doline_c PROPERTIES OUTPUT_NAME engine SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${npm})
target_link_options(doline_c PRIVATE --no-entry -sSINGLE_FILE -sWASM_BIGINT -sEXPORT_NAME=loadEngine -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
  -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0 -sENVIRONMENT=web,worker -sEXPORTED_FUNCTIONS=_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

configure_file(${here}/package.json ${npm}/package.json @ONLY)
foreach(file ${here}/index.mjs ${here}/index.d.ts ${here}/README.md ${PROJECT_SOURCE_DIR}/LICENSE)
  configure_file(${file} ${npm} COPYONLY)
endforeach()

add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/playground.html
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${here}/write_playground.mjs ${npm} ${PROJECT_BINARY_DIR}/playground.html
  DEPENDS doline_c ${here}/write_playground.mjs ${here}/index.mjs ${here}/playground.html ${here}/playground.js
    ${PROJECT_SOURCE_DIR}/pages/page.css)
add_custom_target(playground ALL DEPENDS ${PROJECT_BINARY_DIR}/playground.html)
