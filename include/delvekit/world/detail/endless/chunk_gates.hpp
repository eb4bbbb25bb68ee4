// Opens a chunk's level to its neighbours, where the plan has put the ways between them.
#pragma once

#include <vector>

#include <delvekit/grid/detail/draft.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/passes/detail/stretch.hpp>
#include <delvekit/world/detail/reach.hpp>

#include "maze_crop.hpp"

namespace delvekit::detail {

/// Digs from each gate, on the border, to the level.
template <AnyCanvas C>
void open_gates(C& level, Slice<const Point> gates) {
  if (!reach(level, gates)) return;
  level.layout().kept.clear();  // the world must be one region
  reach(level, gates);
}

/// The same for a Scaled maze. Each gate becomes a passage of the maze, of its full width.
template <AnyCanvas C>
void open_wide_gates(C& level, Slice<const Point> gates) {
  Layout& layout = level.layout();
  const Stretch stretch(level.size(), layout.structure.passage, layout.structure.wall);
  Draft before(stretch.inner(), level.arena());
  Draft after(stretch.inner(), level.arena());
  stretch.shrink(level.unwatched(), before.tiles);
  // A thick border may be partly open, but is no way out.
  const Rect cells = bounds_of(before.tiles).grown(-1);
  for_each_side_tile(cells, [&](Point p, Direction /*side*/) { before.tiles.set(p, Tile::wall); });
  copy_rows(before.tiles, after.tiles.tile_memory());
  for (const Rect area : layout.kept) {
    if (!area.empty()) after.layout.kept.push_back(stretch.shrunk(area));
  }
  after.layout.structure.kind = LevelKind::maze;
  recount_structure(after.tiles, after.layout);

  Buffer<Point> narrow_gates(level.arena());
  for (const Point gate : gates) {
    const Point p = stretch.shrunk(gate);
    const Point cell = clamp_to(cells, {p.x | 1, p.y | 1});
    narrow_gates.push_back(gate.x == 0 || gate.x == level.width() - 1 ? Point{p.x, cell.y}
                                                                      : Point{cell.x, p.y});
  }
  Canvas narrow = after.canvas(level.rng());
  open_gates(narrow, narrow_gates);
  for_each_point(bounds_of(narrow), [&](Point p) {
    if (narrow.get(p) != before.tiles.get(p)) level.fill(stretch.block_of(p), Tile::floor);
  });

  // A pass may have filled part of the cell that a gate leads to.
  if (Connect{}.apply(level)) {
    layout.kept.clear();
    Connect{}.apply(level);
  }
  survey(level, layout);
  // It may have been the entrance.
  if (!is_walkable(level.get(layout.start)))
    layout.start = regions(level, walkable, level.arena())[0].first;
}

/// The same for a level with wide ways. Each gate is as wide as the body, and so is the way to it.
template <AnyCanvas C>
void open_gates_for_body(C& level, Slice<const Point> gates, const Context& context) {
  const int side = level.layout().structure.body;
  const Rect inside = level.interior();
  const Rect corners{1, 1, inside.width - side + 1, inside.height - side + 1};
  Buffer<Rect> squares(level.arena());
  for (const Point gate : gates) {
    const Point corner = clamp_to(corners, gate - Point{side / 2, side / 2});
    squares.push_back({corner.x, corner.y, side, side});
  }
  context.widen(level, squares);
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const Point out = gates[i] - clamp_to(inside, gates[i]);
    for_each_point(squares[i], [&](Point p) {
      if (!inside.contains(p + out))
        level.set(p + out, level.get(p) == Tile::floor ? Tile::floor : Tile::corridor);
    });
  }
  survey(level, level.layout());
}

/// For a level of a stitched world that is no plain maze, and so cannot be cropped into pieces. The
/// chunk becomes one region that has every cell of its rim, which any seam can be stitched to.
///
/// The canvas is as for `MazeCropper::crop`.
template <AnyCanvas C>
void crop_whole(const C& chunk, Buffer<RimCell>& rim) {
  const int size = chunk.width();
  C walled(chunk.tile_memory(), {size + 1, size + 1}, chunk.rng(), chunk.layout());
  for (const Direction side : directions) {
    walled.fill(Rect::spanning(on_side(side, size + 1, 0), on_side(side, size + 1, size)),
                Tile::wall);
  }
  const auto open = [&](Point p) {
    if (!ground_tiles.contains(walled.get(p))) walled.set(p, Tile::floor);
  };
  for (const Direction side : directions) {
    for (int along = 1; along < size; along += 2) open(on_side(side, size + 1, along, 1));
  }
  open({size / 2 + 1, size / 2 + 1});  // the chunk's start
  rim.fill_bytes(0);

  Layout& layout = chunk.layout();
  std::erase_if(layout.rooms, [&](const Room& room) {
    return !walled.interior().grown(-1).contains(room.parts == 0 ? room.bounds : room.extent);
  });
  for (Room& room : layout.rooms) {
    if (!walled.interior().contains(room.box())) room.extent = {};
  }
  layout.partitions.clear();
  Connect{}.apply(walled);
  survey(walled, layout);
  std::erase_if(layout.markers, [&](const Marker& it) { return !is_walkable(walled.get(it.at)); });
}

}  // namespace delvekit::detail
