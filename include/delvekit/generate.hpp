// generate(): runs any algorithm, ours or yours, on any grid.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <utility>

#include "core/detail/buffer.hpp"
#include "core/layout.hpp"
#include "core/random.hpp"
#include "core/requirements.hpp"
#include "core/result.hpp"
#include "grid/canvas.hpp"
#include "grid/concepts.hpp"
#include "grid/rows.hpp"

namespace delvekit {

/// A struct of options with `void carve(dk::AnyCanvas auto& canvas) const`, which is handed a
/// canvas of solid wall and sets the tiles and `canvas.layout()`.
///
/// It may have `Problem validate(Size) const`, to refuse sizes and options before any work. If it
/// can only find out by trying, `carve` may return a Problem; the grid is then left as it was.
template <class A>
concept Algorithm = requires(const A& algorithm, Canvas& canvas) {
  algorithm.carve(canvas);  // a generator needs a const carve; a pass goes to dk::apply
};

/// Why `generate` would refuse this size and these options, if it would.
template <Algorithm A>
Problem validate(Size size, const A& options = {}) {
  if (Problem problem = validate_size(size)) return problem;
  if constexpr (requires { options.validate(size); }) {
    return options.validate(size);
  } else {
    return Requirements("generate").fits(size, 1).problem();
  }
}

namespace detail {

template <class A>
concept MayFail = requires(const A& algorithm, Canvas& canvas) {
  { algorithm.carve(canvas) } -> std::same_as<Problem>;
};

/// Runs either kind of `carve`.
template <Algorithm A, AnyCanvas C>
Problem carve(const A& algorithm, C& canvas) {
  return work_on(canvas,
                 [&](auto& on) -> decltype(algorithm.carve(on)) { return algorithm.carve(on); });
}

inline void fill_with_wall(TileMemory<Tile> tiles, Size size) noexcept {
  if (tiles.stride == size.width) {
    std::memset(tiles.data, 0, static_cast<std::size_t>(size.area()));
    return;
  }
  for (int y = 0; y < size.height; ++y) {
    std::memset(tiles.row(y), 0, static_cast<std::size_t>(size.width));
  }
}

template <Algorithm A, WritableGrid G, Engine E>
Problem generate_into(Layout& layout, G& grid, E& engine, const A& options) {
  const Size size = size_of(grid);
  if (Problem problem = delvekit::validate(size, options)) return problem;
  Rng rng = Rng::seeded_from(engine);
  const auto carve_in = [&](TileMemory<Tile> tiles) {
    fill_with_wall(tiles, size);
    Canvas canvas(tiles, size, rng, layout);
    return detail::carve(options, canvas);
  };
  if constexpr (HasTileMemory<G> && !MayFail<A>) {
    return carve_in(grid.tile_memory());
  } else {
    Buffer<Tile> draft(size.area(), layout.arena());
    const TileMemory<Tile> tiles{draft.data(), size.width};
    if (Problem problem = carve_in(tiles)) return problem;
    for (int y = 0; y < size.height; ++y) delvekit::write_row(grid, y, tiles.row(y));
    return std::nullopt;
  }
}

}  // namespace detail

/// Replaces every tile of the grid with a new level, and returns its layout. It takes exactly four
/// draws from `engine`. Scratch memory and the layout come from `arena`.
///
/// A bad size or option raises Error before the grid or the engine is touched.
template <Algorithm A, WritableGrid G, Engine E>
Layout generate(G&& grid, E&& engine, const A& options = {}, Arena arena = {}) {
  Layout layout(arena);
  if (const Problem problem = detail::generate_into(layout, grid, engine, options)) fail(*problem);
  return layout;
}

/// Like `generate`, but returns the error.
template <Algorithm A, WritableGrid G, Engine E>
Result<Layout> try_generate(G&& grid, E&& engine, const A& options = {}, Arena arena = {}) {
  Layout layout(arena);
  if (const Problem problem = detail::generate_into(layout, grid, engine, options)) return *problem;
  return layout;
}

}  // namespace delvekit
