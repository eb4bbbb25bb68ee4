# What the command and the JavaScript package share, over delvekit::data. It needs exceptions, and is built
# only for a program that links it.
add_library(delvekit_studio STATIC EXCLUDE_FROM_ALL level.cpp making.cpp step.cpp style.cpp values.cpp)
set_target_properties(delvekit_studio PROPERTIES UNITY_BUILD ON)
target_include_directories(delvekit_studio PUBLIC ..)
target_link_libraries(delvekit_studio PUBLIC delvekit::data)
