// Gives a room of a layout its shape, and keeps that true when its tiles change.
//
//     ##aaa###      A shape is stored as rectangles: its runs of tiles, each joined to a run of the
//     #bbbbbb#      same length above it. The bounds are a large rectangle of ground in it.
//     #bbbbbb#
//     ###cc###
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <vector>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/detail/bit_rows.hpp>
#include <delvekit/query/regions.hpp>

#include "largest_rect.hpp"

namespace delvekit::detail {

/// Appends runs of tiles to a list of parts. They come in reading order.
class PartList {
 public:
  explicit PartList(List<Rect>& parts) noexcept : parts_(parts), first_open_(parts.size()) {}

  void add_run(Point first, int length) {
    while (first_open_ < parts_.size() && parts_[first_open_].bottom() < first.y) ++first_open_;
    for (std::size_t i = first_open_; i < parts_.size(); ++i) {
      Rect& above = parts_[i];
      if (above.x != first.x || above.width != length || above.bottom() != first.y) continue;
      ++above.height;
      return;
    }
    append(parts_, {first.x, first.y, length, 1});
  }

 private:
  List<Rect>& parts_;
  /// No part before this one reaches the row above.
  std::size_t first_open_;
};

/// Appends the tiles of `box` that pass the test to `parts`.
template <std::predicate<Point> Test>
void list_parts(Rect box, Test test, List<Rect>& parts) {
  PartList list(parts);
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      const int first = x;
      while (x < box.right() && test(Point{x, y})) ++x;
      if (x != first) list.add_run({first, y}, x - first);
    }
  }
}

/// Gives a room that has its bounds the layout's parts from `first` on, unless it needs none.
inline void take_parts(Layout& level, Room& room, std::size_t first) {
  room.extent = room.bounds;
  for (std::size_t part = first; part < level.room_parts.size(); ++part) {
    room.extent = bounding(room.extent, level.room_parts[part]);
  }
  room.first_part = static_cast<int>(first);
  room.parts = static_cast<int>(level.room_parts.size() - first);
  if (!room.bounds.empty() && (room.parts > 1 || room.extent != room.bounds)) return;
  level.room_parts.resize(first);
  room = {room.bounds, room.role};
}

/// The bounds for a room of the tiles of `box` that pass `is_in`. Empty if none is ground.
template <ReadableGrid G, std::predicate<Point> IsIn>
Rect find_bounds(const G& grid, Rect box, IsIn is_in, Arena arena) {
  Rect bounds;
  // A bridge is no place for the centre, unless the room has nothing else.
  for (const TileSet kinds : {ground_tiles - Tile::bridge, ground_tiles}) {
    const auto is_ground = [&](Point p) { return is_in(p) && kinds.contains(grid.get(p)); };
    if (bounds.empty()) bounds = largest_rect(box, {1, 1}, is_ground, arena);
  }
  return bounds;
}

/// Makes the room the tiles of `box` that pass `is_in`.
template <ReadableGrid G, std::predicate<Point> IsIn>
void set_shape(const G& grid, Layout& level, Room& room, Rect box, IsIn is_in) {
  room.bounds = find_bounds(grid, box, is_in, level.arena());
  const std::size_t first = level.room_parts.size();
  list_parts(box, is_in, level.room_parts);
  take_parts(level, room, first);
}

/// Cuts a room down to the largest piece of ground among its tiles that `stay`. It keeps the
/// pillars and pools within that piece. One that is left too small, or only a bridge, gets empty
/// bounds, unless the level is exact: call `tidy_rooms` afterwards.
template <ReadableGrid G>
void trim_room(const G& grid, Layout& level, Room& room, const TileRule& stays) {
  const Rect box = room.box();
  Grid shape(box.width, box.height, level.arena());
  for_each_tile(level, room, [&](Point p) {
    if (stays(p, Tile::floor))
      shape.set(p - box.origin(), ground_tiles.contains(grid.get(p)) ? Tile::floor : Tile::hole);
  });
  const Regions pieces = regions(shape, walkable, level.arena());
  const int largest = pieces.largest();
  const Rect within = largest == no_region ? Rect{} : pieces[largest].bounds;
  // A pillar with no floor left on one side is rock, which may be dug.
  const auto stands_free = [&](Point p) {
    bool is_free = true;
    for (const Direction side : directions) is_free &= pieces.at(p + offset(side)) == largest;
    return is_free;
  };
  set_shape(grid, level, room, box, [&](Point there) {
    const Point p = there - box.origin();
    if (shape.get(p) == Tile::floor) return pieces.count() == 1 || pieces.at(p) == largest;
    if (grid.get(there) == Tile::wall && !stands_free(p)) return false;
    return shape.get(p) == Tile::hole && within.contains(p) && !is_walkable(grid.get(there));
  });
  if (level.structure.exact) return;
  if (room.bounds.area() < 4 || grid.get(room.bounds.origin()) == Tile::bridge) room.bounds = {};
}

/// Removes the rooms with empty bounds, and the parts that no room has.
inline void tidy_rooms(Layout& level) {
  Buffer<int> numbers(level.arena());
  List<Rect> parts(level.arena());
  int kept = 0;
  for (Room& room : level.rooms) {
    numbers.push_back(room.bounds.empty() ? no_room : kept++);
    if (room.bounds.empty() || room.parts == 0) continue;
    const Slice<const Rect> own = level.parts_of(room);
    room.first_part = static_cast<int>(parts.size());
    parts.insert(parts.end(), own.begin(), own.end());
  }
  level.room_parts.swap(parts);
  std::erase_if(level.rooms, [](const Room& room) { return room.bounds.empty(); });
  const auto renumber = [&](int& room) {
    if (room >= 0 && room < static_cast<int>(numbers.size())) room = numbers[room];
  };
  for (Partition& partition : level.partitions) renumber(partition.room);
  for (PrefabSite& site : level.prefabs) renumber(site.room);
}

/// Takes tiles that are no longer walkable out of their rooms, and drops each room that is left too
/// small to be one.
template <ReadableGrid G>
void trim_rooms(const G& grid, Layout& level, const BitRows& lost) {
  for (Room& room : level.rooms) {
    bool has_lost = false;
    lost.for_each_open(room.box(), [&](Point /*p*/) { has_lost = true; });
    const Point middle = room.bounds.center();
    if (!has_lost && (grid.get(middle) != Tile::bridge || covers(level.kept, middle))) continue;
    trim_room(grid, level, room, [&](Point p) { return !lost.is_open(p); });
  }
  tidy_rooms(level);
}

/// A tunnel may cross a room's pool and not touch its floor. Those of its tiles in this area then
/// leave the room.
template <ReadableGrid G>
void drop_cut_off_tiles(const G& grid, Layout& level, Rect area) {
  bool any_dropped = false;
  for (Room& room : level.rooms) {
    const Rect box = room.box();
    if (room.parts == 0 || !box.overlaps(area)) continue;
    Grid shape(box.width, box.height, level.arena());
    for_each_tile(level, room, [&](Point p) {
      shape.set(p - box.origin(), is_walkable(grid.get(p)) ? Tile::floor : Tile::hole);
    });
    const Regions pieces = regions(shape, walkable, level.arena());
    if (pieces.count() < 2) continue;
    const int own = pieces.at(room.bounds.origin() - box.origin());
    const auto stays = [&](Point p) {
      return shape.get(p - box.origin()) == Tile::hole || pieces.at(p - box.origin()) == own;
    };
    const std::size_t first = level.room_parts.size();
    list_parts(box, stays, level.room_parts);
    take_parts(level, room, first);
    any_dropped = true;
  }
  if (any_dropped) tidy_rooms(level);
}

/// The centre of the room that is nearest this point. Prefabs' rooms do not count.
inline std::optional<Point> nearest_room(const Layout& level, Point p) noexcept {
  std::optional<Point> best;
  for (const Room& room : level.rooms) {
    const Point centre = room.bounds.center();
    bool is_better = !best || manhattan(centre, p) < manhattan(*best, p);
    for (std::size_t i = 0; is_better && i < level.prefabs.size(); ++i)
      is_better = !level.prefabs[i].bounds.contains(centre);
    if (is_better) best = centre;
  }
  return best;
}

/// Adds a room of another layout, moved by `shift`.
inline Room& add_room(Layout& level, const Layout& from, Room room, Point shift) {
  const auto move = [=](Rect& area) { area = moved_by(area, shift); };
  if (room.parts != 0) {
    const Slice<const Rect> parts = from.parts_of(room);
    room.first_part = static_cast<int>(level.room_parts.size());
    for (const Rect part : parts) move(level.room_parts.emplace_back(part));
  }
  for_each_place(room, move);
  return level.rooms.emplace_back(room);
}

inline void copy_rooms(const Layout& from, Layout& to) {
  to.rooms = from.rooms;
  to.room_parts = from.room_parts;
}

}  // namespace delvekit::detail
