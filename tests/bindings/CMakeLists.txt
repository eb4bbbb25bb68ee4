# Added by bindings/CMakeLists.txt, and run by .ci/bindings.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow)

add_executable(reference reference.cpp)
target_link_libraries(reference PRIVATE delvekit::data)
target_compile_options(reference PRIVATE -O0)

find_package(Threads REQUIRED)
add_executable(test_c test_c.c)
set_target_properties(test_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(test_c PRIVATE delvekit::c Threads::Threads)
# This also finds what the library leaks, or frees wrongly.
target_compile_options(test_c PRIVATE -fsanitize=address)
target_link_options(test_c PRIVATE -fsanitize=address)
