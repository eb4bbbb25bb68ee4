// Pillars sets single walls in open ground, for cover and for shadows.
//
//     #########      #########
//     #.......#      #.......#
//     #.......#  ->  #.#.#.#.#
//     +.......#      +.......#
//     #.......#      #.......#
//
// A pillar has eight walkable tiles round it, so it is never in the way. Time is linear in the map.
#pragma once

#include <delvekit/core/requirements.hpp>

#include "detail/room_strips.hpp"

namespace delvekit {

/// Pillars are part of their room, whose bounds shrink to the floor between them. In a rectangular
/// room they stand in rows along walls that have no door.
struct Pillars {
  /// The steps from one pillar to the next, at least 2.
  int spacing = 3;
  /// Outside rooms, the chance of a pillar at each place where one fits.
  double chance = 0.4;
  /// The chance of pillars in each room that has space for them.
  double room_chance = 0.75;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Pillars")
        .at_least("spacing", spacing, 2)
        .chance("chance", chance)
        .chance("room_chance", room_chance)
        .problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("pillars");
    const detail::LevelEditor<C> editor(canvas);
    detail::furnish_rooms(
        editor, room_chance, [&](Rect& bounds) { line_room(editor, bounds); },
        [&](Rect extent, auto may_block) {
          for_each_place(extent.grown(-1), [&](Point p) {
            if (fits(editor, p) && may_block(p)) raise(canvas, p);
          });
        });
    for_each_place(canvas.interior(), [&](Point p) {
      if (editor.has(p, Use::room | Use::room_wall) || !fits(editor, p)) return;
      if (canvas.rng().chance(chance)) raise(canvas, p);
    });
  }

 private:
  template <AnyCanvas C>
  static bool fits(const detail::LevelEditor<C>& editor, Point p) {
    // Where there is little open ground, one test that can be predicted rules out most places.
    const TileSet corner = TileSet(editor.tile(p)) | editor.tile(p + Point{1, 0}) |
                           editor.tile(p + Point{0, 1}) | editor.tile(p + Point{1, 1});
    return corner - walkable == TileSet{} && !editor.has(p, Use::landmark | Use::frame) &&
           editor.round(p).all_open();
  }

  template <AnyCanvas C>
  static void raise(C& canvas, Point p) {
    canvas.set(p, Tile::wall);
    canvas.step();
  }

  /// Visits evenly spaced points, centred in the area.
  template <class Visit>
  void for_each_place(Rect area, Visit visit) const {
    if (area.empty()) return;
    const Point first =
        area.origin() + Point{(area.width - 1) % spacing / 2, (area.height - 1) % spacing / 2};
    for (int row = 0, rows = (area.height - 1) / spacing; row <= rows; ++row) {
      for (int column = 0, columns = (area.width - 1) / spacing; column <= columns; ++column) {
        visit(first + Point{column, row} * spacing);
      }
    }
  }

  /// Rows go along two facing walls if they can, and else along one; long walls come first.
  template <AnyCanvas C>
  void line_room(const detail::LevelEditor<C>& editor, Rect& room) const {
    const auto has_aisle = [&](Direction side) {
      return detail::spare_depth(editor, room, side, 2) == 2;
    };
    const auto rows_along = [&](Direction side) {
      return (has_aisle(side) ? 1 : 0) + (has_aisle(opposite(side)) ? 1 : 0);
    };
    const Direction wide = room.width >= room.height ? Direction::north : Direction::west;
    const Direction other = wide == Direction::north ? Direction::west : Direction::north;
    const Direction first = rows_along(wide) >= rows_along(other) ? wide : other;
    for (const Direction side : {first, opposite(first)}) {
      if (!has_aisle(side)) continue;
      const Rect row = detail::strip_of(detail::without_strip(room, side, 1), side, 1);
      bool raised = false;
      for_each_place(row.intersection(room.grown(-1)), [&](Point p) {
        if (!fits(editor, p)) return;
        raise(editor.canvas(), p);
        raised = true;
      });
      if (raised) room = detail::without_strip(room, side, 2);
    }
  }
};

}  // namespace delvekit
