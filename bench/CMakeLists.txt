find_package(benchmark REQUIRED)

# The library is built as a game builds it, at -O2. What it races gets -O3.
file(GLOB baselines CONFIGURE_DEPENDS baselines/*.cpp)
set_source_files_properties(${baselines} PROPERTIES COMPILE_OPTIONS -O3)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(delvekit_bench ${sources} ${baselines} levels/recipes.cpp)
target_include_directories(delvekit_bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(delvekit_bench PRIVATE delvekit::data benchmark::benchmark)
target_compile_definitions(delvekit_bench PRIVATE DELVEKIT_DATA="${DELVEKIT_DATA}")

# Another release is raced in the same process, with its namespace renamed.
set(DELVEKIT_BASELINE "" CACHE PATH "The include folder of a release to time whole levels against")
if(DELVEKIT_BASELINE)
  add_library(baseline_levels OBJECT levels/recipes.cpp)
  target_include_directories(baseline_levels PRIVATE ${DELVEKIT_BASELINE})
  target_compile_features(baseline_levels PRIVATE cxx_std_20)
  target_compile_definitions(baseline_levels PRIVATE delvekit=baseline DELVEKIT_AS_BASELINE)
  target_link_libraries(delvekit_bench PRIVATE baseline_levels)
  target_compile_definitions(delvekit_bench PRIVATE DELVEKIT_HAS_BASELINE)
endif()

# libtcod is raced in the same process when it is installed.
find_path(LIBTCOD_INCLUDE_DIR libtcod/path.h)
find_library(LIBTCOD_LIBRARY tcod)
if(LIBTCOD_INCLUDE_DIR AND LIBTCOD_LIBRARY)
  target_include_directories(delvekit_bench SYSTEM PRIVATE ${LIBTCOD_INCLUDE_DIR})
  target_link_libraries(delvekit_bench PRIVATE ${LIBTCOD_LIBRARY})
  target_compile_definitions(delvekit_bench PRIVATE DELVEKIT_HAS_LIBTCOD)
else()
  message(STATUS "libtcod was not found: its benchmarks are left out")
endif()

add_custom_target(run_bench COMMAND delvekit_bench USES_TERMINAL)

# The survey takes far longer than the ratios, so it is built only when asked for.
file(GLOB survey CONFIGURE_DEPENDS survey/*.cpp)
add_executable(delvekit_survey EXCLUDE_FROM_ALL ${survey})
target_include_directories(delvekit_survey PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(delvekit_survey PRIVATE delvekit::data)
target_compile_definitions(delvekit_survey PRIVATE
  DELVEKIT_DATA="${DELVEKIT_DATA}" DELVEKIT_SURVEY_PLANS="${CMAKE_CURRENT_SOURCE_DIR}/survey/plans.json")
if(UNIX AND TARGET delvekit_cli)
  add_dependencies(delvekit_survey delvekit_cli)
  target_compile_definitions(delvekit_survey PRIVATE DELVEKIT_COMMAND="$<TARGET_FILE:delvekit_cli>")
endif()
add_custom_target(run_survey COMMAND delvekit_survey USES_TERMINAL)
