# cmake -DSUMMARY=<.ci/summary> -DWORK=<scratch folder> -P summary.cmake
# Gives it the output of a real ctest, so that a change in ctest's wording is noticed.
function(expect pattern command)
  file(WRITE ${WORK}/CTestTestfile.cmake
       "add_test(sample ${command})\nset_tests_properties(sample PROPERTIES SKIP_RETURN_CODE 1)\n")
  execute_process(COMMAND ${CMAKE_CTEST_COMMAND} COMMAND ${SUMMARY} WORKING_DIRECTORY ${WORK}
                  OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
  if(NOT said MATCHES "${pattern}")
    message(FATAL_ERROR "Expected '${pattern}', but the summary is:\n${said}")
  endif()
endfunction()

expect("^all steps passed" true)
expect("^no step failed, but 1 .*skipped:\n  sample\n" false)
