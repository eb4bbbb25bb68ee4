// The steps of WideWays: take out the narrow corridors, and dig wide ones where they ran.
#pragma once

#include <climits>
#include <concepts>
#include <cstddef>
#include <optional>

#include <delvekit/passes/survey.hpp>
#include <delvekit/query/body.hpp>

#include "narrow_ways.hpp"
#include "walk_tree.hpp"
#include "wide_rooms.hpp"
#include "wide_search.hpp"

namespace delvekit::detail {

class WayWidener {
 public:
  WayWidener(const Canvas& canvas, Watcher* watcher, int width)
      : map_(canvas, watcher, width),
        level_(canvas.layout()),
        rooms_(map_),
        search_(map_),
        stops_(canvas.arena()),
        filled_(canvas.arena()) {}

  /// The body must also be able to stand on each of `squares`, which are of its size.
  void run(Slice<const Rect> squares = {}) {
    map_.guard_secrets();
    make_stops(squares);
    const NarrowWays ways(map_);
    fill_narrow_corridors(ways);
    // What is in plain sight comes first, so that the way to it never needs a secret door.
    for (const bool secret : {false, true}) {
      follow(ways, secret);
      join_stops(secret);
    }
    rejoin_scraps();
    close_diagonal_gaps();
    join_points();
    rooms_.hang_doors();
    rooms_.reshape();
    survey(map_.canvas, level_);  // now, since it may take away a kept door
    for (List<Rect>* const areas : {&level_.kept, &level_.outside}) release_changed_tiles(*areas);
    level_.structure.body = map_.width;
    map_.step();
  }

 private:
  /// The tile that stands for a point: an opening is reached from just inside it.
  [[nodiscard]] Point inside(Point p) const noexcept { return clamp_to(map_.canvas.interior(), p); }

  template <std::invocable<Point> Visit>
  void for_each_point_to_reach(Visit visit) const {
    for_each_destination(level_, [&](Point p) {
      if (map_.canvas.size().contains(p) && map_.is_reached(p)) visit(inside(p));
    });
  }

  /// Lists the places that must be joined, the start's first, and digs those that are lacking.
  void make_stops(Slice<const Rect> squares) {
    stops_.push_back({});
    int number = 0;
    for (const Room& room : level_.rooms) {
      if (map_.is_reached(room.bounds.origin())) stops_.push_back(rooms_.make_place(number));
      ++number;
    }
    for_each_point_to_reach([&](Point p) {
      const auto body = [&](Point place) { return map_.body(place); };
      stops_.push_back(dig_cheapest(map_, {p.x, p.y, 1, 1}, no_room, body));
      if (p == inside(level_.start)) stops_[0] = stops_.back();
    });
    for (const Rect square : squares) {
      map_.dig(square, false);
      stops_.push_back(square.origin());
    }
    // Every chamber of a cave counts, but a prefab is not cut for the sake of its closets.
    for_each_point(map_.places, [&](Point place) {
      const bool is_corner = !map_.fits(place - Point{1, 0}) && !map_.fits(place - Point{0, 1});
      if (map_.fits(place) && is_corner && map_.is_reached(place) && !map_.uses.is_fixed(place))
        stops_.push_back(place);
    });
  }

  /// The gap that a bridge here crosses, or else wall.
  [[nodiscard]] Tile filling_for(Point p) const noexcept {
    Tile filling = Tile::wall;
    if (map_.before.get(p) != Tile::bridge && map_.before.get(p) != Tile::shallows) return filling;
    for_each_point(Rect{p.x, p.y, 1, 1}.grown(1), [&](Point it) {
      if (gap_tiles.contains(map_.before.get(it))) filling = map_.before.get(it);
    });
    return filling;
  }

  void fill(Point p) {
    map_.set(p, filling_for(p));
    filled_.push_back(p);
  }

  void fill_narrow_corridors(const NarrowWays& ways) {
    constexpr TileSet built = door_tiles | Tile::corridor | Tile::bridge;
    for_each_point(map_.canvas.interior(), [&](Point p) {
      const Tile tile = map_.canvas.get(p);
      if (!built.contains(tile) || ways.is_roomy(p) || !map_.is_reached(p)) return;
      if (map_.room_at(p) != no_room || map_.uses.has(p, Use::landmark)) return;
      if (tile == Tile::secret_door && door_span(map_.before, p).area() >= map_.width) return;
      fill(p);
    });
    map_.step();
  }

  void follow(const NarrowWays& ways, bool secret) {
    Buffer<Point> tiles(level_.arena());
    for (const NarrowWays::Way way : ways.all()) {
      const bool has_secret_door = ways.trace(way, tiles);
      const Point from = ways.place_of(way.first);
      if (secret == (has_secret_door || map_.is_hidden(from)))
        search_.follow(from, ways.place_of(way.second), tiles, has_secret_door);
    }
  }

  void join_stops(bool secret) {
    for (const Point stop : stops_) {
      if (map_.is_hidden(stop) == secret) join(stop);
    }
  }

  void join(Point place) {
    while (!map_.are_joined(place, stops_[0])) search_.break_out(place);
  }

  /// Digging may have made another place on a point, and `place_body` may choose that one.
  void join_points() {
    for_each_point_to_reach([&](Point p) {
      const std::optional<Point> center =
          place_body(map_.canvas, p, {.cross = unhidden_tiles, .body = map_.width});
      const Point place = body_at(center.value_or(p), map_.width).origin();
      if (map_.places.contains(place) && map_.fits(place)) join(place);
    });
  }

  /// Ground that only a narrow corridor led to is filled too. If it may not be, it gets that back.
  void rejoin_scraps() {
    const Canvas& canvas = map_.canvas;
    const Regions pieces = regions(canvas, walkable, canvas.arena());
    if (pieces.count() == 1) return;
    const int main = pieces.at(stops_[0]);
    Buffer<bool> is_needed(pieces.count(), canvas.arena());
    is_needed.fill_bytes(0);
    Buffer<Point> scraps(canvas.arena());
    for_each_point(bounds_of(canvas), [&](Point p) {
      if (!is_walkable(canvas.get(p)) || !map_.is_reached(p) || pieces.at(p) == main) return;
      scraps.push_back(p);
      is_needed[pieces.at(p)] |= map_.uses.has(p, Use::landmark) || map_.room_at(p) != no_room;
    });
    const WalkTree walks(
        map_.before,
        [&](auto add) {
          for_each_point(bounds_of(canvas), [&](Point p) {
            if (is_walkable(map_.before.get(p)) && pieces.at(p) == main) add(p);
          });
        },
        canvas.arena());
    for (const Point p : scraps) {
      if (!is_needed[pieces.at(p)]) fill(p);
    }
    for (Rank first = 0; first < walks.count(); ++first) {
      const int piece = pieces.at(walks.point_of(first));
      if (piece == no_region || !is_needed[piece]) continue;
      is_needed[piece] = false;
      for (Rank tile = first; walks.before(tile) != tile; tile = walks.before(tile)) {
        const Point p = walks.point_of(tile);
        if (!is_walkable(canvas.get(p))) map_.set(p, map_.before.get(p));
      }
    }
  }

  /// Where a change has left two open tiles that meet only at a corner, digs beside them.
  void close_diagonal_gaps() {
    const auto is_gap = [](const auto& grid, Point a, Point b) {
      return is_walkable(grid.get(a)) && is_walkable(grid.get(b)) &&
             !is_walkable(grid.get({a.x, b.y})) && !is_walkable(grid.get({b.x, a.y}));
    };
    const auto close = [&](Point a, Point b) {
      if (!is_gap(map_.canvas, a, b) || is_gap(map_.before, a, b)) return;
      const bool is_hidden = map_.is_hidden(a);
      const auto price = [&](Point p) {
        return map_.canvas.interior().contains(p) ? map_.price_of(p, is_hidden).total() : INT_MAX;
      };
      const Point p = price({a.x, b.y}) <= price({b.x, a.y}) ? Point{a.x, b.y} : Point{b.x, a.y};
      if (price(p) != INT_MAX) map_.dig({p.x, p.y, 1, 1}, is_hidden);
    };
    const auto look_round = [&](Point p) {
      for (const Point step : {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}}) {
        close(p, p + step);
        close(p + Point{step.x, 0}, p + Point{0, step.y});
      }
    };
    for (const Point p : filled_) look_round(p);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t next = 0; next < map_.dug.size(); ++next) look_round(map_.dug[next]);
  }

  /// A fixed tile that had to give way is fixed no longer.
  void release_changed_tiles(List<Rect>& areas) const {
    const auto is_unchanged = [&](Point p) { return map_.canvas.get(p) == map_.before.get(p); };
    List<Rect> rest(level_.arena());
    for (const Rect area : areas) {
      const Rect part = area.intersection(bounds_of(map_.canvas));
      all_tiles(part, is_unchanged) ? rest.push_back(area) : list_parts(part, is_unchanged, rest);
    }
    areas.swap(rest);
  }

  WideMap map_;
  Layout& level_;
  WideRooms rooms_;
  WideSearch search_;
  Buffer<Point> stops_;
  Buffer<Point> filled_;
};

}  // namespace delvekit::detail
