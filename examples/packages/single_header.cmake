# Joins every header into one, each after those that it includes.
# cmake -DDELVEKIT=<source> -DVERSION=<version> -DOUTPUT=<file> -P single_header.cmake
cmake_minimum_required(VERSION 3.21)
file(REAL_PATH "${DELVEKIT}/include" root)

function(append header)
  get_property(seen GLOBAL PROPERTY seen)
  if(header IN_LIST seen)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY seen "${header}")

  file(READ "${root}/${header}" text)
  string(PREPEND text "\n")
  cmake_path(GET header PARENT_PATH folder)
  string(REGEX MATCHALL "\n#include (\"|<delvekit/)[^\">]+" includes "${text}")
  foreach(include ${includes})
    string(REPLACE "\n#include \"" "${folder}/" include "${include}")
    string(REPLACE "\n#include <" "" include "${include}")
    append("${include}")
  endforeach()

  string(REGEX REPLACE "\n#(pragma once|include \"|include <delvekit/)[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
  set_property(GLOBAL APPEND_STRING PROPERTY code "\n// ==== ${header} ====${text}")
endfunction()

file(GLOB_RECURSE headers RELATIVE "${root}" "${root}/*.hpp")
list(FILTER headers EXCLUDE REGEX "data/(implementation|detail/)")
foreach(header delvekit/delvekit.hpp ${headers})
  append("${header}")
endforeach()
set_property(GLOBAL APPEND_STRING PROPERTY code "\n#ifdef DELVEKIT_DATA_IMPLEMENTATION\n")
append(delvekit/data/implementation.hpp)
set_property(GLOBAL APPEND_STRING PROPERTY code "\n#endif\n")

file(READ "${DELVEKIT}/LICENSE" license)
get_property(code GLOBAL PROPERTY code)
# A guard, since #pragma once would not recognise a second copy of the file.
file(WRITE "${OUTPUT}" "/* delvekit ${VERSION}, generated from its headers. Edit those, not this.

${license}*/
#ifndef DELVEKIT_SINGLE_HEADER
#define DELVEKIT_SINGLE_HEADER
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored \"-Wshadow\"
#endif
${code}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
#endif
")
