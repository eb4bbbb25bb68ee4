# nlohmann/json, for delvekit::data: the installed one; else conda-forge's, where there is
# micromamba; else from source. Only the tests and the playground download it.
set(json_prefix ${PROJECT_SOURCE_DIR}/build/json)
# The machine's own copy lies among system headers that do not suit a cross build.
if(CMAKE_CROSSCOMPILING)
  set(json_search NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
find_package(nlohmann_json 3.9 QUIET PATHS ${json_prefix} ${json_search})
if(nlohmann_json_FOUND OR NOT (BUILD_TESTING OR EMSCRIPTEN))
  return()
endif()

find_program(MICROMAMBA micromamba)
if(MICROMAMBA)
  execute_process(COMMAND ${MICROMAMBA} create --yes --quiet --no-deps --prefix ${json_prefix}
                          --override-channels --channel conda-forge nlohmann_json=3.11)
  find_package(nlohmann_json 3.9 QUIET PATHS ${json_prefix} ${json_search})
endif()

if(NOT nlohmann_json_FOUND)
  include(FetchContent)
  FetchContent_Declare(json SYSTEM GIT_REPOSITORY https://github.com/nlohmann/json.git
                       GIT_TAG v3.11.3 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(json)
endif()
