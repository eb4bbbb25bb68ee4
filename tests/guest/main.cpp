// A plain program without exceptions or RTTI. It and other.cpp include every header, after the
// hostile macros; everything.hpp is written by the build.
#include "everything.hpp"

namespace dk = delvekit;

int levels_from_the_other_file();
int furthest_walk_in_globals();

int main() {
  dk::Grid grid(2, 2);
  dk::Rng rng(1);
  if (levels_from_the_other_file() == 0 || furthest_walk_in_globals() == 0 ||
      dk::try_generate<dk::Bsp>(grid, rng))
    return 1;

  // The only way to a zero exit code is through the handler.
  dk::set_error_handler([](const dk::Error& error) {
    std::exit(std::string_view(error.what()).starts_with("Bsp: a 2x2 grid is too small") ? 0 : 1);
  });
  dk::generate<dk::Bsp>(grid, rng);
  return 1;
}
