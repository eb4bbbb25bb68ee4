# The C library, or under pip the Python module. Both are the same objects over delvekit::data.
cmake_minimum_required(VERSION 3.24)
project(delvekit_bindings LANGUAGES C CXX)

include(FetchContent)
include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# The library is tuned for -O2, and -O3 only makes it larger and slower to build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(MSVC)
  add_compile_options(/utf-8 /bigobj)
endif()

FetchContent_Declare(nlohmann_json GIT_REPOSITORY https://github.com/nlohmann/json.git
                     GIT_TAG v3.11.3 GIT_SHALLOW ON FIND_PACKAGE_ARGS 3.9)
FetchContent_MakeAvailable(nlohmann_json)
if(NOT TARGET delvekit::data)
  add_subdirectory(.. delvekit)
endif()

add_library(delvekit_c_objects OBJECT c/levels.cpp c/queries.cpp)
if(NOT MSVC)
  target_compile_options(delvekit_c_objects PRIVATE -Wall -Wextra -Wpedantic -Wconversion
                         -Wsign-conversion -Wshadow -Wold-style-cast)
endif()
target_compile_definitions(delvekit_c_objects PRIVATE DK_BUILDING)
target_include_directories(delvekit_c_objects PUBLIC c)
target_link_libraries(delvekit_c_objects PUBLIC delvekit::data)

if(SKBUILD)
  add_subdirectory(python)
else()
  add_subdirectory(c)
endif()

option(DELVEKIT_BINDING_TESTS "Build the programs that .ci/bindings runs" OFF)
if(DELVEKIT_BINDING_TESTS)
  add_subdirectory(../tests/bindings tests)
endif()
