# A program of files with and without exceptions, in both link orders. It links only where all of
# them define DELVEKIT_NO_EXCEPTIONS, and otherwise the linker's message says so.
foreach(kind agreed refused)
  foreach(half quiet catching)
    add_library(mixed_${kind}_${half} OBJECT guest/mixed_${half}.cpp)
    target_link_libraries(mixed_${kind}_${half} PRIVATE delvekit::delvekit)
    target_compile_definitions(mixed_${kind}_${half} PRIVATE $<$<STREQUAL:${kind},agreed>:DELVEKIT_NO_EXCEPTIONS>)
  endforeach()
  target_compile_options(mixed_${kind}_quiet PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/EHs-c-,-fno-exceptions>")
  add_executable(mixed_${kind}_quiet_first $<TARGET_OBJECTS:mixed_${kind}_quiet> $<TARGET_OBJECTS:mixed_${kind}_catching>)
  add_executable(mixed_${kind}_quiet_last $<TARGET_OBJECTS:mixed_${kind}_catching> $<TARGET_OBJECTS:mixed_${kind}_quiet>)
endforeach()

foreach(order first last)
  set(title "a file without exceptions, linked ${order},")
  add_test(NAME "${title} shares a grid under DELVEKIT_NO_EXCEPTIONS" COMMAND mixed_agreed_quiet_${order})
  set_target_properties(mixed_refused_quiet_${order} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_test(NAME "${title} is refused"
           COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --config $<CONFIG> --target mixed_refused_quiet_${order})
  set_tests_properties("${title} is refused" PROPERTIES RESOURCE_LOCK build_tree
                       PASS_REGULAR_EXPRESSION "define.DELVEKIT_NO_EXCEPTIONS.in.all.files")
endforeach()
