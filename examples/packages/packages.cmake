# The single header and the archives. `cmake --workflow --preset package` makes them all.

set(single_include ${PROJECT_BINARY_DIR}/single_include)
file(GLOB_RECURSE all_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.[ch]pp)
add_custom_command(
  OUTPUT ${single_include}/delvekit/delvekit.hpp
  COMMAND ${CMAKE_COMMAND} -DDELVEKIT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${single_include}/delvekit/delvekit.hpp
          -P ${CMAKE_CURRENT_LIST_DIR}/single_header.cmake
  DEPENDS ${all_headers} ${PROJECT_SOURCE_DIR}/LICENSE ${CMAKE_CURRENT_LIST_DIR}/single_header.cmake
  VERBATIM)
add_custom_target(single_header ALL DEPENDS ${single_include}/delvekit/delvekit.hpp)

if(DELVEKIT_INSTALL)
  set(CPACK_GENERATOR TGZ ZIP)
  set(CPACK_PACKAGE_FILE_NAME delvekit-${PROJECT_VERSION})
  set(CPACK_PACKAGE_CHECKSUM SHA256)
  set(CPACK_VERBATIM_VARIABLES ON)
  # Only the library's component, without the command, so that one archive suits every platform.
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} delvekit Unspecified /)
  include(CPack)
endif()
