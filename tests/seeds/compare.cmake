# cmake -DPROGRAM=... -DPART=... -P compare.cmake
set(catalog ${CMAKE_CURRENT_LIST_DIR}/${PART}.txt)
execute_process(COMMAND ${PROGRAM} ${PART} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${catalog} expected)
if(NOT printed STREQUAL expected)
  message(FATAL_ERROR "Stored seeds would give other levels. To see which: ${PROGRAM} ${PART} | diff ${catalog} -")
endif()
