// Reshape gives the rectangular rooms of any dungeon the shapes that Accretion has.
//
//     #########      #########
//     #.......#      ###...###      Each shape is drawn inside its room, and a straight way is left
//     +.......#  ->  +.......#      to it from every opening. So no route changes. Time is linear
//     #.......#      ###...###      in the map.
//     #########      #########
#pragma once

#include <delvekit/core/requirements.hpp>
#include <delvekit/dungeons/detail/stamp.hpp>

#include "detail/level_editor.hpp"
#include "detail/room_shape.hpp"

namespace delvekit {

/// It leaves alone a room that has a shape, pillars or terrain already, that is kept or holds a
/// lock, or that is under 5 tiles one way. A drawn shape goes only where it fits.
struct Reshape {
  RoomShapes shapes{};
  /// The chance for each room.
  double chance = 0.9;

  [[nodiscard]] Problem validate(Size /*size*/) const {
    Requirements all("Reshape");
    return shapes.require(all).chance("chance", chance).problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("reshape");
    Layout& level = canvas.layout();
    const detail::LevelEditor<C> editor(canvas);
    detail::StampMaker stamps(shapes, canvas.rng(), canvas.arena());
    detail::Stamp stamp(canvas.arena());
    // A way to the shape is one tile wide, which is too narrow for the body of a wide Flow.
    const detail::BitRows aisles = level.structure.exact && level.structure.body > 1
                                       ? detail::Aisles(canvas.unwatched()).find()
                                       : detail::BitRows(canvas.size(), canvas.arena());
    for (Room& room : level.rooms) {
      const Rect box = room.bounds;
      const bool is_plain =
          room.extent.empty() && detail::smaller(box.width, box.height) >= 5 &&
          detail::all_tiles(box,
                            [&](Point p) {
                              return editor.tile(p) == Tile::floor && !editor.has(p, Use::fixed);
                            }) &&
          !holds_lock(level, box);
      if (!is_plain || !canvas.rng().chance(chance)) continue;
      stamps.draw(stamp, stamps.choose(), box.size());
      const Size size = stamp.floor.size();
      if (size.width > box.width || size.height > box.height) continue;
      reshape(editor, aisles, room, stamp,
              box.origin() + Point{(box.width - size.width) / 2, (box.height - size.height) / 2});
      canvas.step();
    }
    detail::tidy_rooms(level);  // parts in the order of their rooms, as a saved level has them
  }

 private:
  static bool holds_lock(const Layout& level, Rect box) noexcept {
    bool holds = false;
    detail::for_each_gate(level, [&](Point gate) { holds = holds || box.contains(gate); });
    return holds;
  }

  /// The stamp's corner lies at `origin`.
  template <AnyCanvas C>
  static void reshape(const detail::LevelEditor<C>& editor, const detail::BitRows& aisles,
                      Room& room, const detail::Stamp& stamp, Point origin) {
    C& canvas = editor.canvas();
    const Rect box = room.bounds;
    const auto in_stamp = [&](const detail::BitRows& bits, Point p) {
      return bits.size().contains(p - origin) && bits.is_open(p - origin);
    };
    Point middle{-1, -1};
    stamp.floor.for_each_open([&](Point p) {
      if (middle.x < 0 || manhattan(origin + p, box.center()) < manhattan(middle, box.center()))
        middle = origin + p;
    });
    canvas.fill(box, Tile::wall);
    stamp.floor.for_each_open([&](Point p) { canvas.set(origin + p, Tile::floor); });
    stamp.features.for_each_open([&](Point p) { canvas.set(origin + p, stamp.feature); });

    // Straight in, and then across, until it meets the shape.
    const auto lead_in = [&](Point p, bool level_first) {
      while (!in_stamp(stamp.floor, p)) {
        canvas.set(p, Tile::floor);
        const bool level = p.y == middle.y || (level_first && p.x != middle.x);
        p = p + (level ? Point{p.x < middle.x ? 1 : -1, 0} : Point{0, p.y < middle.y ? 1 : -1});
      }
    };
    detail::for_each_side_tile(box, [&](Point p, Direction side) {
      if (is_walkable(canvas.get(p))) lead_in(p - offset(side), offset(side).x != 0);
    });
    detail::for_each_point(box, [&](Point p) {
      if (editor.has(p, Use::point)) lead_in(p, true);
      if (aisles.is_open(p)) canvas.set(p, Tile::floor);
    });
    detail::set_shape(canvas, canvas.layout(), room, box, [&](Point p) {
      return is_walkable(editor.tile(p)) || in_stamp(stamp.features, p);
    });
  }
};

}  // namespace delvekit
