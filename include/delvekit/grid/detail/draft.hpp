// The library's one scratch level.
#pragma once

#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/grid/canvas.hpp>

#include "context.hpp"

namespace delvekit::detail {

/// A level that is made aside, to be judged, fitted or copied out. It begins as solid wall.
struct Draft {
  Draft(Size size, Arena arena) : tiles(size.width, size.height, arena), layout(arena) {}

  template <AnyCanvas C = Canvas>
  [[nodiscard]] C canvas(Rng& rng, Watcher* watcher = nullptr) noexcept {
    return C(tiles.tile_memory(), tiles.size(), rng, layout, C::watched ? watcher : nullptr,
             &context);
  }

  Grid tiles;
  Layout layout;
  Context context;
};

}  // namespace delvekit::detail
