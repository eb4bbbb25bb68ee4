# Catch2 3: the installed one; else conda-forge's, where there is micromamba; else from source.
set(catch2_prefix ${PROJECT_SOURCE_DIR}/build/catch2)
find_package(Catch2 3 QUIET PATHS ${catch2_prefix})

if(NOT Catch2_FOUND)
  find_program(MICROMAMBA micromamba)
  if(MICROMAMBA AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "libc\\+\\+")
    # Later builds of it need a newer libstdc++ than g++ 12 has.
    execute_process(COMMAND ${MICROMAMBA} create --yes --quiet --no-deps --prefix ${catch2_prefix}
                            --override-channels --channel conda-forge catch2=3.5)
    find_package(Catch2 3 QUIET PATHS ${catch2_prefix})
  endif()
endif()

if(NOT Catch2_FOUND)
  include(FetchContent)
  FetchContent_Declare(Catch2 SYSTEM GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG v3.5.4 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(Catch2)
  # Our warnings are not Catch2's to pass.
  set_target_properties(Catch2 Catch2WithMain PROPERTIES COMPILE_OPTIONS "")
  list(APPEND CMAKE_MODULE_PATH ${catch2_SOURCE_DIR}/extras)
endif()

include(Catch)

# A Catch2 built as C++14, which is the default of MSVC and of clang before 16, lacks the printers
# that its headers declare for these types. Without the declarations the tests link with any build.
set(catch2_definitions CATCH_CONFIG_NO_CPP17_STRING_VIEW CATCH_CONFIG_NO_CPP17_BYTE)
