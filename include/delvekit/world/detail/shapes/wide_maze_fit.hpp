// Fits a Scaled maze to an area: it is shrunk to one tile wide, fitted, and stretched again. So its
// passages keep their width, and a perfect maze stays perfect.
#pragma once

#include <delvekit/passes/detail/stretch.hpp>

#include "maze_fit.hpp"

namespace delvekit::detail {

/// The draft's frame is the whole canvas. A cell with any fixed tile stays solid.
inline void fit_wide_maze(Canvas& canvas, const TileUses& area, FramedDraft& draft,
                          Structure maze) {
  const Arena arena = canvas.arena();
  const Stretch stretch(canvas.size(), maze.passage, maze.wall);
  const Rect lattice{0, 0, stretch.inner().width, stretch.inner().height};
  FramedDraft shrunk(lattice, arena);
  stretch.shrink(draft.canvas(canvas.rng()), shrunk.tiles);
  maze.passage = maze.wall = 1;

  TileUses blocks(lattice.size(), arena);
  Draft fitted(lattice.size(), arena);
  for_each_point(lattice, [&](Point p) {
    for_each_point(stretch.block_of(p), [&](Point it) { blocks.add(p, area.at(it)); });
    if (blocks.at(p) == Use::point) fitted.tiles.set(p, Tile::floor);
  });
  Canvas narrow = fitted.canvas(canvas.rng());
  MazeFit(narrow, blocks, shrunk, maze).run();

  for_each_point(lattice, [&](Point p) {
    if (!is_walkable(narrow.get(p))) return;
    const bool drafted = is_walkable(shrunk.get(p));
    for_each_point(stretch.block_of(p), [&](Point it) {
      if (is_free(area, it)) canvas.set(it, drafted ? draft.get(it) : Tile::floor);
    });
  });
}

}  // namespace delvekit::detail
