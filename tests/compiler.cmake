# cmake -DCXX=<compiler> -DINCLUDE=<the library's include folder> -P compiler.cmake
function(expect advice)
  execute_process(COMMAND ${CXX} ${ARGN} -I${INCLUDE} -fsyntax-only ${CMAKE_CURRENT_LIST_DIR}/compiler.cpp
                  ERROR_VARIABLE said)
  if(NOT said MATCHES "delvekit needs [^\n]*${advice}.*stopped-by-the-error-above")
    message(FATAL_ERROR "With ${ARGN} the compiler should name ${advice} and stop. It said:\n${said}")
  endif()
endfunction()

execute_process(COMMAND ${CXX} -std=c++20 -DROWS_ON_RINGS -I${INCLUDE} -fsyntax-only
                        ${CMAKE_CURRENT_LIST_DIR}/compiler.cpp ERROR_VARIABLE said)
string(REGEX MATCHALL "error:[^\n]*" errors "${said}")
list(LENGTH errors count)
if(NOT count EQUAL 1 OR NOT errors MATCHES "needs the rows of a grid")
  message(FATAL_ERROR "Eller on a Maze should give one error that says why. It said:\n${said}")
endif()

expect("-std=c..20" -std=c++17)
expect("std::bit_cast" -std=c++20 -DWITHOUT_BIT_CAST)
