# cmake -DSOURCES=<files> -DOUTPUT=<file> [-DWITHIN=<namespace>] [-DPROGRAMS=ON] -P together.cmake
# Joins source files into one, each in a namespace of its own, since a short file spends nearly all
# its time on the headers. If they are PROGRAMS, the new one runs the one that its argument names.
cmake_minimum_required(VERSION 3.21)

set(includes "#include <string_view>")
set(parts "")
set(calls "")
if(NOT WITHIN)
  set(WITHIN together)
endif()
foreach(source ${SOURCES})
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET source STEM name)
  cmake_path(GET folder FILENAME prefix)

  # The headers go first, outside the namespaces.
  file(STRINGS ${source} lines REGEX "^#include")
  foreach(line ${lines})
    string(REGEX MATCH "\"(.*)\"" quoted "${line}")
    if(quoted AND EXISTS ${folder}/${CMAKE_MATCH_1})
      set(line "#include \"${folder}/${CMAKE_MATCH_1}\"")
    endif()
    list(APPEND includes "${line}")
  endforeach()

  string(APPEND parts "namespace ${WITHIN}::${prefix}_${name} {\n#include \"${source}\"\n}\n")
  string(APPEND calls "  if (name == \"${name}\") return ${WITHIN}::${prefix}_${name}::run_main(), 0;\n")
endforeach()

if(PROGRAMS)
  # Only the true `main` may end without a `return`, so the others lose their `int` to a declaration.
  set(parts "#define main() unused(); void run_main()\n${parts}#undef main
int main(int count, char** arguments) {
  const std::string_view name = count == 2 ? arguments[1] : \"\";\n${calls}  return 2;\n}\n")
endif()
list(REMOVE_DUPLICATES includes)
list(JOIN includes "\n" includes)
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "@includes@\n@parts@" @ONLY)
