# Defines delvekit::data. Every kind of package includes this file, which lies beside the sources.
# The library is built by the game's own compiler and flags, and only if something links it.
if(TARGET delvekit_data OR NOT CMAKE_CXX_COMPILER_LOADED)
  return()
endif()

# Not a glob, which every build of the game would have to check again.
set(delvekit_data_list ${CMAKE_CURRENT_LIST_DIR}/implementation.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${delvekit_data_list})
file(STRINGS ${delvekit_data_list} delvekit_data_sources REGEX "^#include")
list(TRANSFORM delvekit_data_sources REPLACE "#include \"(.*)\"" "\\1")
list(TRANSFORM delvekit_data_sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_library(delvekit_data STATIC EXCLUDE_FROM_ALL ${delvekit_data_sources})
add_library(delvekit::data ALIAS delvekit_data)
# The algorithms share most of their code, so they are one file. A game that only loads levels links
# none of it.
set_target_properties(delvekit_data PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# So that it can go into a plug-in or a binding.
set_target_properties(delvekit_data PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(
  ${CMAKE_CURRENT_LIST_DIR}/detail/json_value.cpp ${CMAKE_CURRENT_LIST_DIR}/detail/level_reader.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(delvekit_data
  PUBLIC delvekit::delvekit
  PRIVATE $<TARGET_NAME_IF_EXISTS:nlohmann_json::nlohmann_json>)

# Not find_package, whose target would clash with that of a game which fetches its own copy.
find_path(DELVEKIT_JSON_INCLUDE_DIR nlohmann/json.hpp DOC "The folder above nlohmann/json.hpp")
mark_as_advanced(DELVEKIT_JSON_INCLUDE_DIR)
if(DELVEKIT_JSON_INCLUDE_DIR)
  target_include_directories(delvekit_data SYSTEM PRIVATE
    $<$<NOT:$<TARGET_EXISTS:nlohmann_json::nlohmann_json>>:${DELVEKIT_JSON_INCLUDE_DIR}>)
endif()
