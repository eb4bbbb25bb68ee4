# The delvekit command. What it needs is private to it, and it is not part of the CMake package.
find_package(CLI11 2 QUIET)
find_package(PNG 1.6 QUIET)
find_package(EXPAT QUIET)
find_package(Threads QUIET)
if(TARGET nlohmann_json::nlohmann_json)
  set(nlohmann_json_FOUND ON)
endif()
foreach(package CLI11 PNG EXPAT nlohmann_json Threads)
  if(NOT ${package}_FOUND)
    message(STATUS "Skipping the delvekit command: ${package} was not found "
                   "(Debian: apt install libcli11-dev libpng-dev libexpat1-dev nlohmann-json3-dev)")
    return()
  endif()
endforeach()

file(GLOB map_readers CONFIGURE_DEPENDS maps/*.cpp)
add_library(delvekit_map_readers OBJECT ${map_readers})
set_target_properties(delvekit_map_readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(delvekit_map_readers PRIVATE
  delvekit_studio ZLIB::ZLIB EXPAT::EXPAT nlohmann_json::nlohmann_json)

add_executable(delvekit_cli map_files.cpp
  animate.cpp commands.cpp compare.cpp config.cpp files.cpp gallery.cpp input.cpp main.cpp maze.cpp
  output.cpp png.cpp sheet.cpp terminal.cpp)
set_target_properties(delvekit_cli PROPERTIES
  OUTPUT_NAME delvekit RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}${config_folder}
  # Most of these files are quicker to compile than the headers that they share.
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(delvekit_cli PRIVATE DELVEKIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(delvekit_cli PRIVATE
  delvekit_map_readers delvekit_studio CLI11::CLI11 PNG::PNG Threads::Threads)

if(DELVEKIT_INSTALL)
  # Optional, so that the headers can be installed without building anything.
  install(TARGETS delvekit_cli RUNTIME COMPONENT cli OPTIONAL)
endif()

add_custom_target(gallery COMMAND delvekit_cli gallery ${PROJECT_SOURCE_DIR}/docs)

if(BUILD_TESTING)
  add_test(NAME "docs/generators.md and its pictures are current"
           COMMAND delvekit_cli gallery --check ${PROJECT_SOURCE_DIR}/docs)
  add_test(NAME "the command prints a level" COMMAND delvekit_cli generate prim --size 11x5 --seed 1)
  set_tests_properties("the command prints a level" PROPERTIES PASS_REGULAR_EXPRESSION "^###########")
  set_property(TEST "docs/generators.md and its pictures are current" "the command prints a level"
               PROPERTY LABELS command)
  # As with the other fuzzers, it is only kept in working order here.
  add_library(fuzz_maps OBJECT ${PROJECT_SOURCE_DIR}/tests/fuzz/maps.cpp)
  target_link_libraries(fuzz_maps PRIVATE delvekit_studio)
  target_compile_options(fuzz_maps PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  # These tests run the command through a POSIX shell.
  if(UNIX)
    file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/cli/*.cpp)
    add_executable(test_cli ${tests})
    set_target_properties(test_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(test_cli PRIVATE test_support delvekit_studio PNG::PNG ZLIB::ZLIB nlohmann_json::nlohmann_json)
    target_compile_definitions(test_cli PRIVATE COMMAND_FOLDER="$<TARGET_FILE_DIR:delvekit_cli>"
                                                SAMPLES="${PROJECT_SOURCE_DIR}/tests/cli/samples")
    # It waits for the command, and does little itself.
    target_compile_options(test_cli PRIVATE -O0)
    add_dependencies(test_cli delvekit_cli)
    catch_discover_tests(test_cli PROPERTIES SKIP_RETURN_CODE 4 LABELS command)
  endif()
endif()
