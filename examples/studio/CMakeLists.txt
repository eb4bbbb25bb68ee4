# The library driven at run time, for the command and the playground. It needs only the standard
# library, with exceptions, and is built only for a program that links it.
add_library(delvekit_studio STATIC EXCLUDE_FROM_ALL
  dungeons.cpp level.cpp mazes.cpp passes.cpp plan.cpp step.cpp style.cpp values.cpp)
target_include_directories(delvekit_studio PUBLIC ..)
target_link_libraries(delvekit_studio PUBLIC delvekit::data)
