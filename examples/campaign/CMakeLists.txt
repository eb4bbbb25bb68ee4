if(NOT TARGET nlohmann_json::nlohmann_json)
  message(STATUS "Skipping the campaign: nlohmann/json was not found (Debian: apt install nlohmann-json3-dev)")
  return()
endif()

add_executable(campaign main.cpp)
target_link_libraries(campaign PRIVATE delvekit::data)
set_target_properties(campaign PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}${config_folder})
