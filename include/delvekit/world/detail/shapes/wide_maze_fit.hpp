// Fits a Scaled maze to an area: it is shrunk to one tile wide, fitted, and stretched again. So its
// passages keep their width, and a perfect maze stays perfect.
#pragma once

#include <delvekit/passes/detail/stretch.hpp>

#include "maze_fit.hpp"

namespace delvekit::detail {

/// The draft's frame is the whole canvas. A cell that is not all free stays solid.
inline void fit_wide_maze(Canvas& canvas, const TileUses& area, FramedDraft& draft,
                          Structure maze) {
  const Arena arena = canvas.arena();
  const Stretch stretch(canvas.size(), maze.passage, maze.wall);
  const Rect lattice{0, 0, stretch.inner().width, stretch.inner().height};
  FramedDraft shrunk(lattice, arena);
  stretch.shrink(draft.canvas(canvas.rng()), shrunk.tiles);
  maze.passage = maze.wall = 1;

  TileUses free_blocks(lattice.size(), arena);
  for_each_point(lattice, [&](Point p) {
    if (!all_tiles(stretch.block_of(p), [&](Point it) { return is_free(area, it); })) {
      free_blocks.add(p, Use::outside);
    }
  });
  Draft fitted(lattice.size(), arena);
  Canvas narrow = fitted.canvas(canvas.rng());
  MazeFit(narrow, free_blocks, shrunk, maze).run();

  for_each_point(lattice, [&](Point p) {
    if (!is_walkable(narrow.get(p))) return;
    const bool drafted = is_walkable(shrunk.get(p));
    for_each_point(stretch.block_of(p),
                   [&](Point it) { canvas.set(it, drafted ? draft.get(it) : Tile::floor); });
  });
}

}  // namespace delvekit::detail
