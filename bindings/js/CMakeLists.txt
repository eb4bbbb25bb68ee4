# The package's WebAssembly, when Emscripten is the compiler. `compile` in this folder arranges that.
# Other compilers only get the sources, for clang-tidy and editors.
set(sources src/catalog.cpp src/exports.cpp src/levels.cpp src/plans.cpp src/wire.cpp)
if(EMSCRIPTEN)
  add_executable(delvekit_js ${sources})
  set_target_properties(delvekit_js PROPERTIES OUTPUT_NAME delvekit)
  # lib/wasm.js reads the file itself, so one build suits Node, pages and workers.
  target_link_options(delvekit_js PRIVATE
    --no-entry -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sWASM_BIGINT -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sEXPORTED_FUNCTIONS=_ask,_make,_resize_part,_part_data,_part_size)
else()
  add_library(delvekit_js OBJECT EXCLUDE_FROM_ALL ${sources})
endif()
set_target_properties(delvekit_js PROPERTIES UNITY_BUILD ON)
target_link_libraries(delvekit_js PRIVATE delvekit_studio)
