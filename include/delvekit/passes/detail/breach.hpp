// A straight cut through a wall, from one walkable tile to another.
//
//     ..#####..
//     .fxxxxxt.     It has solid tiles on both sides all the way, so it never runs along a room,
//     ..#####..     clips a corner or spoils a door.
#pragma once

#include <delvekit/query/regions.hpp>
#include <delvekit/query/rule.hpp>

#include "level_editor.hpp"

namespace delvekit::detail {

struct Breach {
  Point from;
  Direction way = Direction::north;
  /// How many walls it takes away; 0 if there can be no breach here.
  int length = 0;

  /// The nth tile from `from`.
  [[nodiscard]] Point at(int n) const noexcept { return from + offset(way) * n; }
  [[nodiscard]] Point to() const noexcept { return at(length + 1); }
  /// A step at right angles to it.
  [[nodiscard]] Point aside() const noexcept { return {offset(way).y, offset(way).x}; }
};

/// Finds and opens breaches. None opens a post of a maze or leads round a lock.
template <AnyCanvas C>
class Breacher {
 public:
  Breacher(LevelEditor<C>& editor, const TileRule& may_dig, int max_length, bool doors)
      : editor_(editor),
        may_dig_(may_dig),
        max_length_(max_length),
        doors_(doors),
        maze_(keeps_to_cells(editor.canvas(), editor.canvas().layout())),
        zones_(editor.canvas().arena()) {
    const C& canvas = editor.canvas();
    if (!canvas.layout().locks.empty()) zones_.compute(with_locks_shut(canvas));
  }

  /// The breach that leaves this walkable tile, which is inside the border.
  [[nodiscard]] Breach find(Point from, Direction way) const {
    const Point step = offset(way);
    Breach breach{from, way};
    const Point aside = breach.aside();
    Point p = from + step;
    for (; known(editor_.tile(p)) == Tile::wall; p = p + step, ++breach.length) {
      if (breach.length == max_length_ || editor_.has(p, Use::landmark | Use::frame) ||
          (maze_ && ((p.x | p.y) & 1) == 0) || is_walkable(editor_.tile(p - aside)) ||
          is_walkable(editor_.tile(p + aside)) || !may_dig_(p, Tile::wall)) {
        return {};
      }
    }
    if (!is_walkable(editor_.tile(p))) return {};
    if (zones_.count() != 0 && !zones_.connected(from, p)) return {};
    if (wants_door(from) && touches_door(editor_.canvas(), from + step)) return {};
    if (wants_door(p) && touches_door(editor_.canvas(), p - step)) return {};
    return breach;
  }

  void open(const Breach& breach) {
    C& canvas = editor_.canvas();
    canvas.fill(Rect::spanning(breach.at(1), breach.at(breach.length)),
                passage_tile(canvas.layout()));
    if (wants_door(breach.from)) editor_.hang_door(breach.at(1));
    if (wants_door(breach.to())) editor_.hang_door(breach.at(breach.length));
    canvas.step();
  }

 private:
  [[nodiscard]] bool wants_door(Point end) const noexcept {
    return doors_ && editor_.has(end, Use::room);
  }

  LevelEditor<C>& editor_;
  const TileRule& may_dig_;
  int max_length_;
  bool doors_;
  bool maze_;
  /// What the locks cut the level into; none if it has no locks.
  Regions zones_;
};

}  // namespace delvekit::detail
