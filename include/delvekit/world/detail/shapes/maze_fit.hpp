// Fits a maze to an area. If the maze has every cell open, so has the area.
//
//     #######      #######     The passages that lie in the area are kept, and Kruskal's method
//     #o.o.o#      #o.o###     joins the pieces that are left. A passage is opened only between
//     #####.#  ->  #.#####     tiles that are not joined yet, so a perfect maze stays perfect, also
//     #o.o.o#      #o.o###     round prefabs and points that had to be open.
//     #######      #######
#pragma once

#include <optional>

#include <delvekit/passes/connect.hpp>
#include <delvekit/query/dead_ends.hpp>

#include "framed_draft.hpp"
#include "loop_breaker.hpp"
#include "maze_weaver.hpp"

namespace delvekit::detail {

/// It works on a plain canvas even when the level is watched.
class MazeFit {
 public:
  /// The draft is a maze of this structure, one tile wide.
  MazeFit(Canvas& canvas, const TileUses& area, const FramedDraft& draft, const Structure& maze)
      : canvas_(canvas), area_(area), draft_(draft), frame_(draft.frame), maze_(maze) {}

  /// True only if the canvas is now one region.
  bool run() {
    MazeWeaver weaver(canvas_, area_, frame_);
    weaver.weave(draft_, maze_);
    if (!weaver.is_area_joined()) join_through_necks();
    if (!maze_.every_cell) close_unwanted_cells();
    copy_doors_and_holes();
    return weaver.is_one_region();
  }

 private:
  /// Some cells hang on necks too thin for a passage. What is still apart after this is in another
  /// piece of the area, and is joined later.
  void join_through_necks() {
    join_regions(canvas_, {.tile = Tile::floor, .doors = false, .area = &area_});
    if (maze_.loops) return;
    untangle();
    LoopBreaker(canvas_, area_).run();
  }

  /// A sparse maze is woven with every cell, so that its pieces can be joined along the lattice.
  /// This takes back, tips first, what is neither in the draft nor on the way to something that is.
  void close_unwanted_cells() {
    for (Point tip : dead_ends(canvas_, walkable, canvas_.arena())) {
      while (is_free(area_, tip) && !is_walkable(draft_.get(tip))) {
        const std::optional<Point> next = only_exit(canvas_, tip);
        if (!next) break;
        at(tip) = Tile::wall;
        tip = *next;
      }
    }
  }

  /// What passes have made of the draft's tiles.
  void copy_doors_and_holes() {
    for (int y = 0; y < frame_.height; ++y) {
      const Tile* const row = draft_.tiles.tile_memory().row(y);
      if (is_wall_and_floor(row, frame_.width)) continue;
      for (int x = 0; x < frame_.width; ++x) {
        const Point p = frame_.origin() + Point{x, y};
        if (!is_free(area_, p) || is_walkable(row[x]) != is_walkable(at(p))) continue;
        if (!is_door(row[x]) || !touches_door(canvas_, p)) at(p) = row[x];
      }
    }
  }

  [[nodiscard]] Tile& at(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }

  /// Breaks the loops that tunnels made by brushing the maze. Each tile that only links two others
  /// is closed, and opened again if those two are apart.
  void untangle() {
    const auto is_link = [&](Point p) {
      int exits = 0;
      for (const Direction side : directions) exits += is_walkable(at(p + offset(side))) ? 1 : 0;
      return exits == 2;
    };
    Buffer<Point> links(canvas_.arena());
    for_each_point(frame_.grown(-1), [&](Point p) {
      const bool may_close = (p.x & p.y & 1) == 0 && is_free(area_, p);
      if (may_close && at(p) == Tile::floor && is_link(p)) links.push_back(p);
    });
    Buffer<Point> closed(canvas_.arena());
    for (const Point p : links) {
      if (!is_link(p)) continue;  // it is next to one that was closed
      at(p) = Tile::wall;
      closed.push_back(p);
    }
    MazeWeaver weaver(canvas_, area_, frame_);
    for (const Point p : closed) weaver.offer(p);
  }

  Canvas& canvas_;
  const TileUses& area_;
  const FramedDraft& draft_;
  Rect frame_;
  Structure maze_;
};

}  // namespace delvekit::detail
