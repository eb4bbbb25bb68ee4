include(${CMAKE_CURRENT_LIST_DIR}/delvekitTargets.cmake)
get_target_property(delvekit_headers delvekit::delvekit INTERFACE_INCLUDE_DIRECTORIES)
include(${delvekit_headers}/delvekit/data/data.cmake)
