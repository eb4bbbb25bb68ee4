// Any text with any legend gives a grid or an error, and what to_text writes is read back.
#include <delvekit/io/text.hpp>

#include "fuzz.hpp"

namespace {

namespace dk = delvekit;

/// Each tile comes back as the first kind that has its character, or as terrain that was given it.
void round_trip(const dk::Grid& grid, const dk::Legend& legend) {
  const dk::Result<dk::Grid> again = dk::from_text(dk::to_text(grid, legend), legend);
  fuzz::require(again && again->size() == grid.size(), "what was written cannot be read");
  dk::detail::for_each_point(dk::bounds_of(grid), [&](dk::Point p) {
    const std::string_view written = dk::detail::first_character(legend[grid.get(p)]);
    const dk::Tile read = again->get(p);
    const bool gave_way = read >= dk::Tile::water && legend[read] != dk::Legend{}[read];
    fuzz::require(
        (read <= grid.get(p) || gave_way) && legend[read].find(written) != std::string_view::npos,
        "a tile was read back as another");
  });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view text(reinterpret_cast<const char*>(data), size);
  const dk::Legend legend = fuzz::take_legend(text);
  const dk::Result<dk::Grid> grid = dk::from_text(text, legend);
  if (legend.validate()) {
    fuzz::require(!grid, "a bad legend was accepted");
    return 0;
  }
  if (grid) {
    round_trip(*grid, legend);
  } else {
    fuzz::require(std::string_view(grid.error().what()).starts_with("line "), "no line is named");
  }
  dk::Grid pair(2, 1);
  for (const dk::Tile west : dk::tile_kinds) {
    pair.set({0, 0}, west);
    pair.set({1, 0}, dk::tile_kinds[size % dk::tile_kinds.size()]);
    round_trip(pair, legend);
  }
  return 0;
}
