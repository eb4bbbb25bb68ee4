# A game's project, which gets delvekit in the way that VIA names; by default, find_package.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

add_executable(game game.cpp)

if(VIA STREQUAL "single_header")
  target_include_directories(game PRIVATE ${SINGLE_INCLUDE})
  target_compile_features(game PRIVATE cxx_std_20)
  return()
elseif(VIA STREQUAL "add_subdirectory")
  add_subdirectory(${DELVEKIT} delvekit)
elseif(VIA STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(delvekit GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(delvekit)
else()
  find_package(delvekit 1 REQUIRED)
endif()
target_link_libraries(game PRIVATE delvekit::delvekit)

# It takes half a minute to build, so only .ci/packages asks for it.
add_executable(data_game EXCLUDE_FROM_ALL data_game.cpp)
target_link_libraries(data_game PRIVATE delvekit::data)

get_target_property(flags delvekit::delvekit INTERFACE_COMPILE_OPTIONS)
# Conan sets the property to an expression that holds no flag.
if((flags AND flags MATCHES "[-/][A-Za-z]") OR DEFINED BUILD_TESTING OR DEFINED CPACK_GENERATOR
   OR TARGET quickstart OR TARGET single_header)
  message(FATAL_ERROR "delvekit pushed flags, tests, examples or packaging on its consumer")
endif()
