cmake_minimum_required(VERSION 3.21)
project(delvekit VERSION 1.1.0 LANGUAGES CXX DESCRIPTION "Header-only dungeon and maze generation")

include(GNUInstallDirs)

add_library(delvekit INTERFACE)
add_library(delvekit::delvekit ALIAS delvekit)
target_compile_features(delvekit INTERFACE cxx_std_20)
target_include_directories(delvekit INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

option(DELVEKIT_INSTALL "Install the headers, the CMake package and the pkg-config file" ${PROJECT_IS_TOP_LEVEL})
if(DELVEKIT_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/delvekit)
  write_basic_package_version_file(delvekitConfigVersion.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(FILES LICENSE TYPE DOC)
  install(TARGETS delvekit EXPORT delvekit)
  install(EXPORT delvekit NAMESPACE delvekit:: FILE delvekitTargets.cmake DESTINATION ${package_dir})
  install(FILES examples/packages/delvekitConfig.cmake ${PROJECT_BINARY_DIR}/delvekitConfigVersion.cmake
          DESTINATION ${package_dir})

  # The .pc file finds the headers from its own folder, so the installed tree can be moved.
  file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(examples/packages/delvekit.pc.in delvekit.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/delvekit.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endif()

# A game that adds this folder gets the two libraries and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(include/delvekit/data/data.cmake)
  return()
endif()

option(BUILD_TESTING "Build the tests, getting Catch2 and nlohmann/json if they are missing" ON)
option(DELVEKIT_EXAMPLES "Build the examples and tools" ON)
option(DELVEKIT_BENCHMARKS "Build the benchmarks, with Google Benchmark" OFF)
set(DELVEKIT_DATA "$ENV{DELVEKIT_DATA}" CACHE PATH "The folder of reference maps; see docs/testing.md")

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(MSVC)
  add_compile_options(/W4 /permissive- /utf-8 /bigobj)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                      -Wold-style-cast)
endif()

# A compiler that is too old is told so once, here, and not for each source file.
if(BUILD_TESTING OR DELVEKIT_EXAMPLES OR DELVEKIT_BENCHMARKS)
  try_compile(compiler_will_do ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/tests/compiler.cpp
    CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/include
    CXX_STANDARD 20 OUTPUT_VARIABLE compiler_said)
  if(NOT compiler_will_do AND compiler_said MATCHES "delvekit needs [^\"\n]*")
    message(FATAL_ERROR "${CMAKE_MATCH_0}. This is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
  endif()
endif()

# Visual Studio and the like put programs in a folder for each configuration. Those of Release, which
# the presets build, stay at the paths that the docs give.
get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(multi_config AND NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(config_folder $<$<NOT:$<CONFIG:Release>>:/$<CONFIG>>)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY .${config_folder})
endif()
# The presets set both, and CMake would warn of the one that this generator does not read.
set(configurations ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})

include(tests/json.cmake)
include(include/delvekit/data/data.cmake)
include(examples/packages/packages.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(DELVEKIT_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(bindings/js)
endif()
if(DELVEKIT_BENCHMARKS)
  add_subdirectory(bench)
endif()
