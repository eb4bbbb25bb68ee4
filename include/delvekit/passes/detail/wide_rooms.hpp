// The rooms and doors of a level that is being widened.
//
//     ###+###      ###++##     A room grows if a body cannot stand in it, and takes in what is dug
//     #..#..#  ->  #.....#     out of it. A door comes back in the nearest opening of its room.
//     #.....#      #.....#
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "room_shape.hpp"
#include "wide_map.hpp"

namespace delvekit::detail {

/// Of the areas `area_at(place)`, for the places on `tiles`, digs the cheapest and returns its
/// place. `room` is the one whose walls may go.
template <std::invocable<Point> AreaAt>
Point dig_cheapest(WideMap& map, Rect tiles, int room, AreaAt area_at) {
  const bool is_hidden = map.is_hidden(tiles.origin());
  std::optional<int> least;
  Point best;
  for_each_point(map.places_on(tiles), [&](Point place) {
    Price price;
    for_each_point(area_at(place), [&](Point p) {
      price += map.price_of(p, is_hidden);
      const bool is_taken = room != no_room || !map.is_open(p);
      if (is_taken && map.touches_other_room(p, room)) ++price.harm;
      if (room != no_room && map.room_at(p) != room) ++price.work;
    });
    if (least && *least <= price.total()) return;
    least = price.total();
    best = place;
  });
  const Rect area = area_at(best);
  // A body on a secret door would be on both sides at once.
  for_each_point(area, [&](Point p) {
    if (map.canvas.get(p) == Tile::secret_door) map.set(p, Tile::wall);
  });
  map.dig(area, is_hidden);
  return best;
}

class WideRooms {
 public:
  explicit WideRooms(WideMap& map)
      : map_(map),
        level_(map.canvas.layout()),
        states_(map.canvas.arena()),
        old_doors_(map.canvas.arena()) {
    for (const Room& room : level_.rooms) states_.push_back({.box = room.box()});
    for_each_point(map.canvas.interior(), [&](Point p) {
      const Tile tile = map.before.get(p);
      if (!is_walkable(tile) || map.room_at(p) != no_room) return;
      if (tile == Tile::door) old_doors_.push_back(p);
      for (const Direction side : directions) {
        const int room = map.room_at(p + offset(side));
        if (room != no_room)
          (is_door(tile) ? states_[room].has_door : states_[room].has_arch) = true;
      }
    });
  }

  /// A place in the room, which grows if it has none.
  Point make_place(int number) {
    const Room& room = level_.rooms[static_cast<std::size_t>(number)];
    const auto is_floor = [&](Point p) { return map_.room_at(p) == number && map_.is_open(p); };
    const Rect inside = map_.canvas.interior();
    const Rect floor = largest_rect(room.box().intersection(inside), {map_.width, map_.width},
                                    is_floor, level_.arena());
    if (!floor.empty()) return floor.origin();

    // A plain room stays a rectangle.
    const Rect bounds =
        Rect::spanning(clamp_to(inside, room.bounds.origin()),
                       clamp_to(inside, {room.bounds.right() - 1, room.bounds.bottom() - 1}));
    const auto area_at = [&](Point place) {
      return room.parts == 0 ? bounding(bounds, map_.body(place)) : map_.body(place);
    };
    const Point place = dig_cheapest(map_, bounds, number, area_at);
    const Rect area = area_at(place);
    states_[number].box = bounding(room.box(), area);
    spread([&](auto add) { for_each_point(area, add); },
           [&](Point p, int to) { return to == number && area.contains(p); });
    return place;
  }

  void hang_doors() {
    // Where two would touch, a prefab's door has the first claim.
    for (const bool fixed : {true, false}) {
      for (const Point door : old_doors_) {
        if (map_.uses.is_fixed(door) == fixed) hang_near(door);
      }
    }
    // A room that had a door in each opening has one in each new opening too.
    for (const Point p : map_.dug) {
      for (const Direction side : directions) {
        const int room = map_.room_at(p + offset(side));
        if (room == no_room || !states_[room].has_door || states_[room].has_arch) continue;
        const Point along{offset(side).y != 0 ? 1 : 0, offset(side).x != 0 ? 1 : 0};
        if (const Rect span = doorway(p, along); !span.empty()) map_.hang(span, Tile::door);
      }
    }
  }

  /// Gives the rooms what was dug out of them, and writes their shapes.
  void reshape() {
    for (const Point p : map_.dug) {
      const int room = map_.room_at(p);
      if (room == no_room ||
          !covers(level_.parts_of(level_.rooms[static_cast<std::size_t>(room)]), p))
        continue;
      states_[room].has_changed =
          true;  // a pillar, pit or pool, which may be cut off from the floor
      map_.set_room(p, no_room);
    }
    spread(
        [&](auto add) {
          for (const Point p : map_.dug) add(p);
        },
        [&](Point p, int room) {
          return states_[room].box.contains(p) && !is_door(map_.canvas.get(p)) &&
                 (!ground_tiles.contains(map_.before.get(p)) || !map_.uses.has(p, Use::fixed)) &&
                 (map_.uses.has(p, Use::room | Use::room_wall) || states_[room].has_changed);
        });
    int number = 0;
    for (Room& room : level_.rooms) {
      if (states_[number].has_changed) {
        set_shape(map_.canvas, level_, room, states_[number].box,
                  [&](Point p) { return map_.room_at(p) == number; });
      }
      ++number;
    }
    tidy_rooms(level_);
  }

 private:
  struct State {
    /// What it may fill.
    Rect box;
    bool has_door = false;
    bool has_arch = false;
    bool has_changed = false;
  };

  /// Adds to a room the open tiles beside it that `may_join(point, room)`, and so on from those.
  template <class Seeds, std::predicate<Point, int> MayJoin>
  void spread(Seeds seeds, MayJoin may_join) {
    Buffer<Point> stack(level_.arena());
    seeds([&](Point p) { stack.push_back(p); });
    while (!stack.empty()) {
      const Point p = stack.pop_back();
      if (!map_.canvas.interior().contains(p) || !map_.is_open(p)) continue;
      for (const Direction side : directions) {
        const int room = map_.room_at(p + offset(side));
        if (map_.room_at(p) != no_room || room == no_room || !map_.is_open(p + offset(side)) ||
            map_.touches_other_room(p, room) || !may_join(p, room)) {
          continue;
        }
        map_.set_room(p, room);
        states_[room].has_changed = true;
        if ((Tile::corridor | Tile::door).contains(map_.canvas.get(p))) map_.set(p, Tile::floor);
        for (const Direction next : directions) stack.push_back(p + offset(next));
      }
    }
  }

  /// The line through `p` from wall to wall, if a wide door can hang there or does already.
  [[nodiscard]] Rect doorway(Point p, Point along) const noexcept {
    const Canvas& canvas = map_.canvas;
    const auto suits = [&](Point it) {
      const Tile tile = canvas.get(it);
      const bool is_new = !ground_tiles.contains(map_.before.get(it));
      return canvas.interior().contains(it) && map_.room_at(it) == no_room &&
             (tile == Tile::door || ((tile == Tile::corridor || (tile == Tile::floor && is_new)) &&
                                     !map_.uses.has(it, Use::point)));
    };
    if (!suits(p)) return {};
    Point first = p;
    Point last = p;
    const int longest = 2 * map_.width - 1;
    while (manhattan(first, last) < longest && suits(first - along)) first = first - along;
    while (manhattan(first, last) < longest && suits(last + along)) last = last + along;
    const int length = manhattan(first, last) + 1;
    if (length < map_.width || length > longest ||
        TileSet{canvas.get(first - along), canvas.get(last + along)} != Tile::wall) {
      return {};
    }
    const Rect span = Rect::spanning(first, last);
    const Point through{along.y, along.x};
    const bool stands = all_tiles(span,
                                  [&](Point it) {
                                    return is_walkable(canvas.get(it - through)) &&
                                           is_walkable(canvas.get(it + through));
                                  }) &&
                        all_tiles(span.grown(1), [&](Point it) {
                          return span.contains(it) || !is_door(canvas.get(it));
                        });
    return stands ? span : Rect{};
  }

  [[nodiscard]] bool share_a_room(Point door, Rect span) const noexcept {
    for (const Direction side : directions) {
      const int room = map_.room_at(door + offset(side));
      if (room != no_room &&
          !all_tiles(span.grown(1), [&](Point p) { return map_.room_at(p) != room; })) {
        return true;
      }
    }
    return false;
  }

  void hang_near(Point door) {
    Rect best;
    int least = 0;
    for_each_point(Rect{door.x, door.y, 1, 1}.grown(map_.width + 1), [&](Point p) {
      const int distance = manhattan(p, door);
      if (!best.empty() && distance >= least) return;
      for (const Point along : {Point{1, 0}, Point{0, 1}}) {
        const Rect span = doorway(p, along);
        if (span.empty() || (distance > 0 && !share_a_room(door, span))) continue;
        best = span;
        least = distance;
      }
    });
    if (!best.empty()) map_.hang(best, Tile::door);
  }

  WideMap& map_;
  Layout& level_;
  Buffer<State> states_;
  Buffer<Point> old_doors_;
};

}  // namespace delvekit::detail
