// Accretion grows a level room by room, from rooms of many shapes.
//
//     ####################
//     ###...#####....#####     Draw a room aside, and try it at some of the places where a way
//     #.......+,+......###     could leave what is built. Repeat until no such place is left. Then
//     #.......###..#.....#     join rooms that lie close together but are a long walk apart.
//     ###...#####.......##
//     ####+########.######     Time is linear in the map; scratch is about 5 bytes a tile.
//     ##.....,,,,,,,######     The idea is that of Brian Walker's Brogue.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/generate.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/passes/detail/secret_doors.hpp>
#include <delvekit/passes/survey.hpp>

#include "detail/room_joiner.hpp"
#include "room_shapes.hpp"

namespace delvekit {

/// Rooms of a kind, built or natural, tend to lie together. Water, lava and holes that are on the
/// canvas already stay: rooms end at their shores, and bridges cross them.
struct Accretion {
  RoomShapes shapes{};
  /// The sides of the rectangles that rooms are drawn in, from 3 to 60.
  int min_room = 4;
  int max_room = 21;
  /// The chance that a room lies at the end of a corridor, and not right behind a wall.
  double corridor_chance = 0.45;
  /// The longest such corridor. One that makes a loop may be three tiles longer.
  int max_corridor = 7;
  /// The chance of a door where a way enters a built room.
  double door_chance = 0.6;
  /// How many further ways to add, as a share of the rooms. At 0 they form a tree.
  double loop_share = 0.3;
  /// The chance that such a way may be a bridge.
  double bridge_chance = 0.5;
  /// The chance that one through rock has secret doors.
  double secret_chance = 0;

  [[nodiscard]] Problem validate(Size size) const {
    Requirements all("Accretion");
    return shapes.require(all)
        .within("min_room", min_room, 3, DrawnShape::longest)
        .within("max_room", max_room, min_room, DrawnShape::longest)
        .chance("corridor_chance", corridor_chance)
        .within("max_corridor", max_corridor, 3, 60)
        .chance("door_chance", door_chance)
        .chance("loop_share", loop_share)
        .chance("bridge_chance", bridge_chance)
        .chance("secret_chance", secret_chance)
        .fits(size, min_room + std::int64_t{2}, " for this min_room")
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

/// Lists as `outside` what a wrapper will cut from the level, so that nothing is built there.
inline void keep_to_cut(const Canvas& canvas) {
  const Context* const context = canvas.context();
  List<Rect>& outside = canvas.layout().outside;
  if (context == nullptr || context->cut_to == nullptr || !outside.empty()) return;
  list_parts(
      canvas.interior(),
      [&](Point p) { return context->cut_to->at(p + context->cut_origin) != Use::none; }, outside);
}

template <AnyCanvas C>
class RoomGrower {
 public:
  RoomGrower(C& canvas, const Accretion& options)
      : canvas_(canvas),
        options_(options),
        rng_(canvas.rng()),
        builder_(canvas),
        joiner_(canvas, builder_,
                {options.max_corridor, options.door_chance, options.loop_share,
                 options.bridge_chance, options.secret_chance}),
        stamps_(options.shapes, rng_, canvas.arena()),
        stamp_(canvas.arena()),
        junctions_(canvas.arena()),
        spent_(canvas.arena()) {
    const auto rooms = static_cast<std::size_t>(canvas.size().area() / 100);
    junctions_.reserve(64);
    spent_.reserve(8 * rooms);
    canvas.layout().rooms.reserve(rooms);
    canvas.layout().room_parts.reserve(8 * rooms);
  }

  /// Returns whether all the rooms are joined.
  bool grow() {
    canvas_.phase("rooms");
    found_at_stairs();
    found_great_room();
    spread();
    found_in_vacant_plots(plot, 0);
    // A mask may have parts that are too narrow for those.
    for (int side = 5; side >= 3 && !canvas_.layout().outside.empty(); --side)
      found_in_vacant_plots(side, 4);
    if (!joiner_.has_rooms()) found_last_resort();
    open_shores();
    canvas_.phase("loops");
    joiner_.add_loops(spent_);
    return joiner_.is_whole();
  }

 private:
  /// How many junctions a stamp is tried at, and how many stamps a junction is tried with.
  static constexpr int tries_per_stamp = 16;
  static constexpr int tries_per_junction = 5;
  /// The side of the squares in which unreached rock is looked for.
  static constexpr int plot = 7;

  /// A few of the stamp's mouths that face one way.
  struct Entries {
    std::array<Point, 4> tiles{};
    std::size_t count = 0;
    bool are_known = false;
  };

  void spread() {
    while (!junctions_.empty()) {
      const int shape = stamps_.choose();
      draw_stamp(shape, draw_length(shape));
      for (int tries = 0; tries < tries_per_stamp && !junctions_.empty(); ++tries) {
        Junction& place = junctions_[rng_.below(junctions_.size())];
        if (joiner_.is_natural(place.room) != stamp_.is_natural && rng_.below(4) != 0) continue;
        const Junction junction = place;
        if (++place.tries == tries_per_junction || !builder_.has_space(junction.mouth.ahead(2))) {
          spent_.push_back(junction);
          place = junctions_.pop_back();
        }
        if (attach(junction)) break;
      }
    }
  }

  bool attach(const Junction& junction) {
    const Mouth mouth = junction.mouth;
    const int wanted =
        rng_.chance(options_.corridor_chance) ? rng_.between(3, options_.max_corridor) : 1;
    const int length = builder_.rock_ahead(mouth, wanted);
    if (length == 0) return false;
    for (const Point entry : entries(opposite(mouth.way))) {
      const Point shift = mouth.ahead(length + 1) - entry;
      if (!builder_.fit(stamp_, shift, entry)) continue;
      joiner_.join(junction, length, add_room(shift));
      return true;
    }
    return false;
  }

  int add_room(Point shift) {
    const int room = joiner_.add_room(builder_.build(stamp_, shift), stamp_.is_natural);
    for (const Direction way : directions) {
      for_each_mouth(stamp_, way, [&](Mouth mouth) {
        mouth.at = mouth.at + shift;
        (builder_.has_space(mouth.ahead(2)) ? junctions_ : spent_).push_back({mouth, room});
      });
    }
    return room;
  }

  /// It is as large as will fit, and mostly of a shape that suits that.
  void found_great_room() {
    const std::size_t before = canvas_.layout().rooms.size();
    for (int tries = 24; tries > 0 && canvas_.layout().rooms.size() == before; --tries) {
      int shape = stamps_.choose();
      for (int again = 0; again < 4 && !StampMaker::is_large(shape) && shape != StampMaker::circle;
           ++again)
        shape = stamps_.choose();
      draw_stamp(shape, options_.max_room * tries / 24);
      found(canvas_.interior());
    }
  }

  void found_at_stairs() {
    const Context* const context = canvas_.context();
    // A mask may move the stairs.
    if (context == nullptr || context->cut_to != nullptr) return;
    for (const Point stair : {context->planned_up, context->planned_down}) {
      for (int side = plot; side > 2 && builder_.has_space(stair); --side) {
        draw_stamp(stamps_.choose(), side);
        if (stamp_.floor.is_open(stamp_.box.center())) found({stair.x, stair.y, 1, 1});
      }
    }
  }

  /// Growth cannot reach everywhere, as across a river or through the neck of a mask. A plot must
  /// have this many tiles of solid ground round it.
  void found_in_vacant_plots(int side, int clearance) {
    const Rect inside = canvas_.interior();
    for (int y = inside.y; y < inside.bottom(); y += side / 2) {
      for (int x = inside.x; x < inside.right(); x += side / 2) {
        const Rect area{smaller(x, inside.right() - side), smaller(y, inside.bottom() - side), side,
                        side};
        if (!inside.contains(area) || !builder_.is_vacant(area, clearance)) continue;
        draw_stamp(stamps_.choose(), side);
        found(area.grown(-side / 3));
        spread();
      }
    }
  }

  /// Tries to build the stamp, joined to nothing, with its middle in this area.
  void found(Rect area) {
    const Slice<const Point> tiles = entries(Direction::north);
    for (int tries = 0; tries < smaller<std::int64_t>(8, area.area()) && !tiles.empty(); ++tries) {
      const Point shift = rng_.point_in(area) - stamp_.box.center();
      if (!builder_.fit(stamp_, shift, tiles.front())) continue;
      add_room(shift);
      return canvas_.step();
    }
  }

  /// Where no shape fits, the level is the largest rectangle that does, or else its middle tile.
  void found_last_resort() {
    Rect room = largest_rect(
        canvas_.interior(), {1, 1}, [&](Point p) { return builder_.has_space(p); },
        canvas_.arena());
    if (room.empty()) room = {canvas_.width() / 2, canvas_.height() / 2, 1, 1};
    canvas_.fill(room, Tile::floor);
    joiner_.add_room(canvas_.layout().rooms.emplace_back(Room{room}), false);
  }

  /// Where only a thin wall parts a room from a lake, it falls in, and opens a view.
  void open_shores() {
    for (const Junction& junction : spent_) {
      if (!builder_.flood_thin_wall(junction.mouth)) continue;
      for (const Point step : {junction.mouth.aside(), junction.mouth.aside() * -1}) {
        Mouth next{junction.mouth.at + step, junction.mouth.way};
        while (builder_.flood_thin_wall(next)) next.at = next.at + step;
      }
    }
    canvas_.step();
  }

  /// Most rooms are in the lower half of the range of sizes. Tiny circles and crosses look alike.
  int draw_length(int shape) noexcept {
    const int spare = options_.max_room - options_.min_room;
    const auto between = [&](int least, int most) {
      return options_.min_room + rng_.between(spare * least / 30, spare * most / 30);
    };
    if (StampMaker::is_large(shape)) return between(14, 25);
    if (shape == StampMaker::rectangle) return between(0, 5);
    return between(shape == StampMaker::boxes ? 6 : 7, 14);
  }

  /// Most rooms lie the way that the map does. A built one may take one tile more, to be odd.
  void draw_stamp(int shape, int length) {
    const int least = options_.min_room;
    const bool large = StampMaker::is_large(shape);
    const int breadth =
        rng_.between(large ? length / 2 : length * 2 / 3, large ? length * 2 / 3 : length);
    const Rect inside = canvas_.interior();
    const bool wide = (rng_.below(4) != 0) == (inside.width >= inside.height);
    const auto side = [&](int wanted, int room) {
      const int most = smaller(options_.max_room, room * 2 / 3);
      return larger(least, smaller(StampMaker::is_symmetric(shape) ? wanted | 1 : wanted, most));
    };
    stamps_.draw(stamp_, shape,
                 {side(wide ? length : breadth, inside.width),
                  side(wide ? breadth : length, inside.height)});
    for (Entries& it : entries_) it.are_known = false;
  }

  Slice<const Point> entries(Direction way) {
    Entries& it = entries_[static_cast<std::size_t>(way)];
    if (!std::exchange(it.are_known, true)) {
      it.count = 0;
      for_each_mouth(stamp_, way, [&](Mouth mouth) {
        if (it.count < it.tiles.size()) it.tiles[it.count++] = mouth.at;
      });
    }
    return {it.tiles.data(), it.count};
  }

  C& canvas_;
  const Accretion& options_;
  Rng& rng_;
  RoomBuilder<C> builder_;
  RoomJoiner<C> joiner_;
  StampMaker stamps_;
  Stamp stamp_;
  std::array<Entries, 4> entries_{};
  /// The junctions that are still to be tried, and those that are left for loops.
  Buffer<Junction> junctions_;
  Buffer<Junction> spent_;
};

/// All of Accretion but the survey of its doors and links.
template <AnyCanvas C>
void accrete(C& canvas, const Accretion& options) {
  Layout& level = canvas.layout();
  keep_to_cut(canvas.unwatched());
  const bool is_whole = RoomGrower<C>(canvas, options).grow();
  level.start = level.rooms.front().bounds.center();
  level.structure = {.kind = LevelKind::rooms};
  if (is_whole) return;
  Connect{.doors = options.door_chance > 0}.apply(canvas);
  if (options.secret_chance == 0) return;
  // A tunnel may end between two secret doors, and be the only way to some rooms.
  Buffer<Point> centres(canvas.arena());
  for (const Room& room : level.rooms) centres.push_back(room.bounds.center());
  survey(canvas, level);
  reveal_needed_secrets(canvas, centres);
}

}  // namespace detail

template <AnyCanvas C>
void Accretion::carve(C& canvas) const {
  detail::accrete(canvas, *this);
  survey(canvas, canvas.layout());
}

}  // namespace delvekit
