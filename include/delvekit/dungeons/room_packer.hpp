// The wall-door room packer: rooms that share single walls, like the floor plan of a building.
//
//     ###################
//     #.....#....#......#     Start with a room near the centre. Pick a room, one of its walls and
//     #.....+....+......#     a place for a door. Put a new room behind the door, shrunk to fit.
//     #.....#....####+###     Where it ends up against another room, perhaps add a door there too.
//     ###+###....#......#
//     #.....#....+......#     Time is linear in the map; scratch is a quarter of a byte a tile.
//     ###################     After an informal outline that circulates among roguelike authors.
//
// A wall is given up after two failed tries in a row, and a room when all its walls are. So the
// work ends by itself, and none is spent on parts of the map that are already full.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/room_fitter.hpp"

namespace delvekit {

/// Rooms and doors, with no corridors. Sizes count floor tiles.
struct RoomPacker {
  /// The shortest side of a room: at least 3, so that no door is in a corner.
  int min_room = 3;
  /// The longest side of a room. If not set, `min_room` + 9, or less on a small map.
  std::optional<int> max_room{};
  /// The least floor area of a room. If not set, any that `min_room` allows.
  std::optional<int> min_area{};
  /// Stop at this many rooms. If not set, fill the map.
  std::optional<int> max_rooms{};
  /// Stop after this many failed tries at a door in all. If not set, fill the map.
  std::optional<int> max_fails{};
  /// The chance of a door to each other room that a new one ends up against.
  double extra_door_chance = 0.5;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    const std::int64_t most = largest_room(size).area();
    return Requirements("RoomPacker")
        .at_least("min_room", min_room, 3)
        .at_least("max_room", max_room, min_room, " (min_room)")
        .at_least("min_area", min_area, 1)
        .at_least("max_rooms", max_rooms, 1)
        .at_least("max_fails", max_fails, 1)
        .chance("extra_door_chance", extra_door_chance)
        .fits(size, min_room + std::int64_t{2}, " for this min_room")
        .that(min_area.value_or(0) <= most, "min_area is ", min_area.value_or(0),
              "; with this max_room and grid it must be at most ", most)
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;

  /// The largest room that these options allow on a grid of this size.
  [[nodiscard]] Size largest_room(Size grid) const noexcept {
    using detail::smaller;
    const int scaled =
        smaller(smaller(min_room, 1 << 30) + 9, smaller(grid.width, grid.height) / 2);
    const int side = max_room.value_or(detail::larger(min_room, scaled));
    return {smaller(side, grid.width - 2), smaller(side, grid.height - 2)};
  }
};

namespace detail {

template <AnyCanvas C>
class RoomPackerBuilder {
 public:
  RoomPackerBuilder(C& canvas, const RoomPacker& options)
      : canvas_(canvas),
        rng_(canvas.rng()),
        level_(canvas.layout()),
        options_(options),
        tiles_(canvas.tile_memory()),
        fitter_(canvas, options.min_room, options.min_area.value_or(1),
                options.largest_room(canvas.size())),
        growing_(canvas.arena()),
        by_corner_(block_of({0, canvas.height()}) + canvas.width() / 4 + 1, canvas.arena()) {}

  void pack() {
    reserve();
    canvas_.phase("rooms");
    const Size size = fitter_.draw_size(fitter_.largest());
    const Rect inside = canvas_.interior();
    const auto near_middle = [&](int spare) {
      return 1 + rng_.between(spare * 3 / 8, spare - spare * 3 / 8);
    };
    assert(size.width <= inside.width && size.height <= inside.height);
    const int x = near_middle(inside.width - size.width);
    const int y = near_middle(inside.height - size.height);
    add_room({x, y, size.width, size.height});
    canvas_.step();
    level_.start = level_.rooms.front().bounds.center();

    while (!growing_.empty() && may_go_on()) {
      const std::size_t pick = rng_.below(growing_.size());
      if (!grow(pick)) growing_[pick] = growing_.pop_back();
    }
  }

 private:
  /// A room, and a bit for each of its walls that has not been given up.
  struct Growing {
    int room;
    unsigned walls;
  };

  void reserve() {
    const std::int64_t pitch =
        (2 * options_.min_room + smaller(fitter_.largest().width, fitter_.largest().height)) / 3 +
        1;
    const std::int64_t likely = canvas_.size().area() / (pitch * pitch) + 2;
    const auto rooms = static_cast<std::size_t>(
        options_.max_rooms ? smaller<std::int64_t>(likely, *options_.max_rooms) : likely);
    level_.rooms.reserve(rooms);
    level_.doors.reserve(2 * rooms);
    level_.links.reserve(2 * rooms);
    growing_.reserve(64);
  }

  [[nodiscard]] bool may_go_on() const noexcept {
    return static_cast<int>(level_.rooms.size()) != options_.max_rooms &&
           (!options_.max_fails || fails_ < *options_.max_fails);
  }

  /// Tries the walls of a room in turn, from a random one, until a new room fits.
  bool grow(std::size_t pick) {
    const int room = growing_[pick].room;
    const unsigned first = rng_.below(4U);
    for (unsigned turn = 0; turn < 4; ++turn) {
      const unsigned side = (first + turn) & 3;
      if ((growing_[pick].walls >> side & 1) == 0) continue;
      const RoomWall wall = wall_of(bounds(room), side);
      for (int tries = 0; tries < 2 && may_go_on(); ++tries) {
        const Point door = wall.first + wall.along * rng_.between(1, wall.length - 2);
        if (const Rect fitted = fitter_.fit(door, wall); !fitted.empty()) {
          const int added = add_room(fitted);
          add_door(door, wall, room, added);
          add_extra_doors(added, door);
          canvas_.step();
          return true;
        }
        ++fails_;
      }
      growing_[pick].walls &= ~(1U << side);
    }
    return false;
  }

  int add_room(Rect room) {
    const auto index = static_cast<int>(level_.rooms.size());
    level_.rooms.emplace_back().bounds = room;
    growing_.push_back({index, 0xF});
    by_corner_[block_of(room.origin())] = index;
    canvas_.fill(room, Tile::floor);
    return index;
  }

  void add_door(Point at, const RoomWall& wall, int inner, int outer) {
    const auto passage = static_cast<int>(level_.links.size());
    append(level_.doors, door_between(at, wall.outward, inner, outer, passage));
    append(level_.links, {inner, outer, passage});
    canvas_.set(at, Tile::door);
  }

  /// Adds doors by chance to the other rooms that a new one touches. Each run of floor just behind
  /// a wall belongs to one neighbour. A door avoids the ends of the run, so no two doors touch.
  void add_extra_doors(int room, Point entry) {
    for (unsigned side = 0; side < 4; ++side) {
      const RoomWall wall = wall_of(bounds(room), side);
      if (fitter_.steps_inside(wall.first, wall.outward) < 1) continue;
      const Tile* const behind = tiles_.data + fitter_.index_of(wall.first + wall.outward);
      const std::ptrdiff_t aside = fitter_.index_of(wall.along);
      for (int end = 2; end < wall.length; end += 3) {
        if (behind[end * aside] != Tile::floor) continue;
        int begin = end;
        while (begin > 0 && behind[(begin - 1) * aside] == Tile::floor) --begin;
        while (end < wall.length && behind[end * aside] == Tile::floor) ++end;
        const Rect span =
            Rect::spanning(wall.first + wall.along * begin, wall.first + wall.along * end);
        if (end - begin < 3 || span.contains(entry) || !rng_.chance(options_.extra_door_chance))
          continue;
        const Point door = wall.first + wall.along * rng_.between(begin + 1, end - 2);
        add_door(door, wall, room, room_at(door + wall.outward));
      }
    }
  }

  [[nodiscard]] Rect bounds(int room) const noexcept {
    return level_.rooms[static_cast<std::size_t>(room)].bounds;
  }

  /// No two rooms have their top left corners in one 4x4 block.
  [[nodiscard]] std::int64_t block_of(Point p) const noexcept {
    return std::int64_t{p.y >> 2} * (canvas_.width() / 4 + 1) + (p.x >> 2);
  }

  /// The room that has this floor tile, looked up by its top left corner.
  [[nodiscard]] int room_at(Point p) const noexcept {
    while (tiles_.row(p.y)[p.x - 1] == Tile::floor) --p.x;
    while (tiles_.row(p.y - 1)[p.x] == Tile::floor) --p.y;
    return by_corner_[block_of(p)];
  }

  C& canvas_;
  Rng& rng_;
  Layout& level_;
  const RoomPacker& options_;
  TileMemory<Tile> tiles_;
  RoomFitter<C> fitter_;
  Buffer<Growing> growing_;
  /// For each 4x4 block of tiles, the room whose top left corner is in it. Others are not set.
  Buffer<int> by_corner_;
  std::int64_t fails_ = 0;
};

}  // namespace detail

template <AnyCanvas C>
void RoomPacker::carve(C& canvas) const {
  detail::RoomPackerBuilder<C>(canvas, *this).pack();
  canvas.layout().structure = {.kind = LevelKind::rooms};
}

}  // namespace delvekit
