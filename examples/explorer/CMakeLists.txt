set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses QUIET)
if(NOT CURSES_FOUND OR NOT UNIX OR NOT TARGET nlohmann_json::nlohmann_json)
  message(STATUS "Skipping the explorer: ncursesw or nlohmann/json was not found "
                 "(Debian: apt install libncurses-dev nlohmann-json3-dev)")
  return()
endif()

# Unity builds, since most of these files are quicker to compile than the headers that they share.
add_library(explorer_rules STATIC game.cpp generators.cpp level.cpp)
target_link_libraries(explorer_rules PUBLIC delvekit::data)

add_executable(explorer controls.cpp draw.cpp main.cpp terminal.cpp)
target_include_directories(explorer SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
target_link_libraries(explorer PRIVATE explorer_rules ${CURSES_LIBRARIES})
set_target_properties(explorer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}${config_folder})
set_target_properties(explorer explorer_rules PROPERTIES UNITY_BUILD ON)
set_source_files_properties(terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(BUILD_TESTING)
  add_executable(explorer_autoplay tests/autoplay.cpp)
  target_link_libraries(explorer_autoplay PRIVATE explorer_rules)
  add_test(NAME "explorer: every generator can be played to the end" COMMAND explorer_autoplay)

  set(name "explorer: a whole game in a terminal")
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/tests/play.sh $<TARGET_FILE:explorer>)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endif()
