include(catch2.cmake)
find_package(Threads REQUIRED)

add_library(test_support OBJECT support/heap.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC delvekit::delvekit Catch2::Catch2WithMain Threads::Threads)
target_compile_definitions(test_support PUBLIC DELVEKIT_DATA="${DELVEKIT_DATA}" ${catch2_definitions})

# A program for each folder, compiled as one file: parsing Catch2 costs more than most tests do.
add_custom_target(unit_tests)
foreach(module core grid query mazes dungeons passes world io data promises)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  if(sources)
    add_executable(test_${module} ${sources})
    set_target_properties(test_${module} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(test_${module} PRIVATE test_support)
    catch_discover_tests(test_${module} PROPERTIES SKIP_RETURN_CODE 4 LABELS unit)
    add_dependencies(unit_tests test_${module})
    list(APPEND unit_objects $<TARGET_OBJECTS:test_${module}>)
  endif()
endforeach()
target_link_libraries(test_data PRIVATE delvekit::data)
target_compile_definitions(test_data PRIVATE DELVEKIT_SOURCE="${PROJECT_SOURCE_DIR}")

find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  set(name "the schema of plans takes good ones and refuses wrong ones")
  add_test(NAME ${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/data/schema.py)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(name "the tests need nothing that a C++14 build of Catch2 lacks")
  add_test(NAME ${name} COMMAND ${CMAKE_NM} --undefined-only --demangle ${unit_objects} COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES
    FAIL_REGULAR_EXPRESSION "Catch::StringMaker<std::([_0-9]+::)?(basic_string_view|byte)")

  add_test(NAME "CI reports the tests that were skipped"
           COMMAND ${CMAKE_COMMAND} -DSUMMARY=${PROJECT_SOURCE_DIR}/.ci/summary
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/summary -P ${CMAKE_CURRENT_SOURCE_DIR}/summary.cmake)
endif()

if(NOT MSVC)
  add_test(NAME "an old compiler, or a generator that needs rows on a Maze, gets one message"
           COMMAND ${CMAKE_COMMAND} -DCXX=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/compiler.cmake)
endif()

# The seed catalog: `seeds PART` runs seeds/PART.cpp, and must print seeds/PART.txt.
file(GLOB parts CONFIGURE_DEPENDS seeds/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts} together.cmake)
execute_process(COMMAND ${CMAKE_COMMAND} "-DSOURCES=${parts}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/seeds.cpp
                        -DPROGRAMS=ON -P ${CMAKE_CURRENT_SOURCE_DIR}/together.cmake COMMAND_ERROR_IS_FATAL ANY)
add_executable(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds.cpp)
target_link_libraries(seeds PRIVATE delvekit::delvekit)
target_compile_options(seeds PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
foreach(source ${parts})
  cmake_path(GET source STEM part)
  add_test(NAME "seed catalog: ${part}"
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:seeds> -DPART=${part}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/seeds/compare.cmake)
endforeach()

# The soak and the fuzzers have scripts of their own. Here they are only kept in working order.
add_executable(soak soak/audit.cpp soak/cases.cpp soak/designs.cpp soak/main.cpp soak/parts.cpp soak/steps.cpp)
target_link_libraries(soak PRIVATE delvekit::data)
set_target_properties(soak PROPERTIES UNITY_BUILD ON)
add_library(fuzz_targets OBJECT fuzz/options.cpp fuzz/plan.cpp fuzz/prefab.cpp fuzz/saved.cpp fuzz/text.cpp)
foreach(target soak fuzz_targets)
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE delvekit::delvekit Threads::Threads)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
endforeach()
add_test(NAME "a short soak" COMMAND soak 5000)

# The standard headers come first: they are not ours to keep clear of the macros.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
list(FILTER headers EXCLUDE REGEX "data/(implementation|detail/(designs|latest|maze_plan|plan_checker))")
set(everything "")
foreach(header ${headers})
  file(STRINGS ${header} standard REGEX "^#include <[a-z_]+>")
  list(PREPEND everything ${standard})
  list(APPEND everything "#include \"${CMAKE_CURRENT_SOURCE_DIR}/guest/macros.hpp\"" "#include \"${header}\"")
endforeach()
list(REMOVE_DUPLICATES everything)
list(JOIN everything "\n" everything)
file(GENERATE OUTPUT everything.hpp CONTENT "${everything}\n")
add_executable(guest guest/globals.cpp guest/main.cpp guest/misuse.cpp guest/other.cpp)
target_include_directories(guest PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(guest PRIVATE delvekit::delvekit)
target_compile_options(guest PRIVATE "$<IF:$<CXX_COMPILER_ID:MSVC>,/EHs-c-;/GR-,-O0;-fno-exceptions;-fno-rtti>")
add_test(NAME "a guest without exceptions or RTTI, after hostile macros" COMMAND guest)

# .ci/packages tries the other ways.
foreach(via add_subdirectory find_package single_header)
  add_test(NAME "a game gets delvekit by ${via}"
           COMMAND ${CMAKE_COMMAND} -DVIA=${via} -DDELVEKIT=${PROJECT_SOURCE_DIR}
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${via} -DCXX=${CMAKE_CXX_COMPILER}
                   -DSINGLE_INCLUDE=${single_include} -DGENERATOR=${CMAKE_GENERATOR}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/consumers/run.cmake)
endforeach()

include(docs.cmake)
include(guest/guest.cmake)
