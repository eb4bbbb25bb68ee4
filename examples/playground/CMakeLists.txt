# The page, in <build>/site, when Emscripten is the compiler. `serve` in this folder arranges that.
# Other compilers only get the sources, for clang-tidy and editors.
set(sources bridge.cpp describe.cpp session.cpp)
if(NOT EMSCRIPTEN)
  add_library(playground OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(playground PRIVATE delvekit_studio)
  return()
endif()

add_executable(playground ${sources})
target_link_libraries(playground PRIVATE delvekit_studio)
set(site ${PROJECT_BINARY_DIR}/site)
# An expression, so that no generator adds a folder for the configuration.
set_target_properties(playground PROPERTIES
  OUTPUT_NAME delvekit RUNTIME_OUTPUT_DIRECTORY $<1:${site}> UNITY_BUILD ON)
target_link_options(playground PRIVATE
  --no-entry -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=_ask,_reply_data,_reply_size
  -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8)

add_custom_target(site COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/page ${site})
add_dependencies(site playground)
