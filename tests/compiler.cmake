# cmake -DCXX=<compiler> -DINCLUDE=<the library's include folder> -P compiler.cmake
function(expect advice)
  execute_process(COMMAND ${CXX} ${ARGN} -I${INCLUDE} -fsyntax-only ${CMAKE_CURRENT_LIST_DIR}/compiler.cpp
                  ERROR_VARIABLE said)
  if(NOT said MATCHES "delvekit needs [^\n]*${advice}.*stopped-by-the-error-above")
    message(FATAL_ERROR "With ${ARGN} the compiler should name ${advice} and stop. It said:\n${said}")
  endif()
endfunction()

expect("-std=c..20" -std=c++17)
expect("std::bit_cast" -std=c++20 -DWITHOUT_BIT_CAST)
