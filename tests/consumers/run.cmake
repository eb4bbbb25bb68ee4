# cmake -DVIA=... -DDELVEKIT=<source> -DWORK=<scratch folder> -DCXX=<compiler> -DGENERATOR=...
#       -DSINGLE_INCLUDE=<the folder above the single header> -P run.cmake
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
if(VIA STREQUAL "find_package")
  run(${CMAKE_COMMAND} -S ${DELVEKIT} -B ${WORK}/library -DBUILD_TESTING=OFF -DDELVEKIT_EXAMPLES=OFF
      -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${CXX})
  run(${CMAKE_COMMAND} --install ${WORK}/library --config Debug --prefix ${WORK}/prefix)
endif()
run(${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_LIST_DIR} ${WORK}/game
    --build-generator ${GENERATOR} --build-config Debug
    --build-options -DVIA=${VIA} -DDELVEKIT=${DELVEKIT} -DCMAKE_PREFIX_PATH=${WORK}/prefix
                    -DSINGLE_INCLUDE=${SINGLE_INCLUDE} -DCMAKE_CXX_COMPILER=${CXX}
    --test-command game)
