// Compiles if the compiler is new enough. See compiler.cmake.
#ifdef WITHOUT_BIT_CAST  // as in g++ 10
#include <version>
#undef __cpp_lib_bit_cast
#endif

#include <delvekit/core/detail/compiler.hpp>

#ifdef ROWS_ON_RINGS
#include <delvekit/mazes/eller.hpp>
#include <delvekit/topologies/generate.hpp>

void carve(delvekit::Maze& maze) { delvekit::generate<delvekit::Eller>(maze, delvekit::Rng()); }
#endif

int main() {}
