// Any text gives a prefab or an error, and a level round that prefab keeps the promises.
#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/mazes/backtracker.hpp>
#include <delvekit/world/shaped.hpp>

#include "fuzz.hpp"
#include "support/promises.hpp"

namespace {

namespace dk = delvekit;

template <dk::Algorithm A>
void build_round(const dk::Prefab& prefab, dk::Rng& rng) {
  const int side = dk::detail::larger(prefab.size().width, prefab.size().height);
  dk::Grid grid(dk::detail::larger(side + 4, 6) + rng.below(8), side + 7);
  const dk::Shaped<A> shaped{.prefabs = {{.prefab = prefab, .doors = rng.between(1, 3)}}};
  const dk::Layout level = dk::generate(grid, rng, shaped);
  const std::string fault = test::broken_promise(grid, level);
  fuzz::require(fault.empty(), fault + "\n" + dk::to_text(grid));
  fuzz::require(level.markers.size() >= prefab.markers().size() &&
                    std::ranges::equal(std::span(level.markers).first(prefab.markers().size()),
                                       prefab.markers(), {}, &dk::Marker::name, &dk::Marker::name),
                "a marker was lost");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view text(reinterpret_cast<const char*>(data), size);
  dk::Rng rng(size);
  const dk::Legend legend = fuzz::take_legend(text);
  const auto prefab =
      dk::Prefab::parse(text, {.glyphs = {{'B', "boss"},
                                          {'@', "start"},
                                          {'T', "torch", dk::Tile::wall},
                                          {'o', "rubble", dk::Tile::wall, 0.5},
                                          {'w', {}, dk::Tile::bridge, 0.5, dk::Tile::water, true}},
                               .legend = legend,
                               .allow_sealed = size % 2 == 0});
  // Ragged rows let a short text have huge bounds.
  if (!prefab || dk::detail::larger(prefab->size().width, prefab->size().height) > 300) return 0;
  build_round<dk::Bsp>(*prefab, rng);
  build_round<dk::Backtracker>(*prefab, rng);
  return 0;
}
