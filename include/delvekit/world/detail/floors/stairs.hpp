// Makes a level that suits two stairs whose places are settled already.
//
//     ##########      ##########
//     #..#######      #..###...#     In a dungeon a stair should be in a room. One that falls deep
//     #..####>##  ->  #..+,+.>.#     in rock gets a small room of its own, a *landing*. If it falls
//     #..#######      #..###...#     anywhere else, a few other levels are tried first.
//     ##########      ##########
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <delvekit/generate.hpp>
#include <delvekit/passes/connect.hpp>
#include <delvekit/world/detail/reach.hpp>
#include <delvekit/world/detail/retry.hpp>

namespace delvekit::detail {

/// A recipe with another first step.
template <class R, Algorithm First>
struct Restarted {
  const R& recipe;
  First first;

  Problem carve(AnyCanvas auto& canvas) const { return recipe.carve_from(first, canvas); }
};

/// A generator, and then the way to its stairs.
template <Algorithm A>
struct WithStairs {
  const A& generator;
  std::array<Point, 2> stairs;

  [[nodiscard]] Problem validate(Size size) const { return delvekit::validate(size, generator); }

  /// The passes of a recipe come after the stairs, so that they keep them open, and so that Locks
  /// starts where the player does.
  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    if constexpr (requires { generator.carve_from(generator, canvas); }) {
      const auto& first = generator.template step<0>();
      using First = WithStairs<std::remove_cvref_t<decltype(first)>>;
      const Restarted<A, First> whole{generator, {first, stairs}};
      if (Problem problem = carve_until_made(whole, canvas)) return problem;
      return dig(canvas);  // in case a user's pass has built on the stairs
    } else {
      return carve_and_dig(canvas);
    }
  }

  template <AnyCanvas C>
  Problem carve_and_dig(C& canvas) const {
    Layout& layout = canvas.layout();
    // Each wish is given up after some tries. The last are saved for keeping out of prefabs.
    int tries = 0;
    const auto both_suit = [&] {
      if (covers(layout.kept, stairs[0]) || covers(layout.kept, stairs[1])) return false;
      if (layout.rooms.empty() || ++tries > 16) {
        return (tries > 19 && !layout.kept.empty()) ||
               (spares_walls(canvas, stairs[0]) && spares_walls(canvas, stairs[1]));
      }
      return has_room(canvas, 0) && has_room(canvas, 1);
    };
    if (Problem problem = carve_until(generator, canvas, both_suit)) return problem;
    if (Problem problem = build_landings(canvas)) return problem;
    if (Problem problem = dig(canvas)) return problem;
    if (!layout.entrance && layout.locks.empty()) layout.start = stairs[0];
    layout.markers.push_back({"up", stairs[0]});
    layout.markers.push_back({"down", stairs[1]});
    return std::nullopt;
  }

  template <AnyCanvas C>
  Problem dig(C& canvas) const {
    Layout& layout = canvas.layout();
    const bool cave = layout.rooms.empty() && has_open_posts(canvas);
    std::optional<Point> barred = reach(canvas, stairs, {.roughness = cave ? 0.5 : 0});
    for (const Point p : stairs) {
      if (canvas.get(p) != Tile::door) continue;
      if (covers(layout.kept, p)) barred = p;
      canvas.set(p, Tile::corridor);
      survey(canvas, layout);
    }
    return barred ? Problem(no_way_to(*barred)) : std::nullopt;
  }

  static Error no_way_to(Point stair) noexcept {
    return Error("Floors: kept tiles or a prefab bar the stairs at ", stair,
                 "; set stairs_area to a part of the map that is free");
  }

  template <AnyCanvas C>
  [[nodiscard]] bool has_room(const C& canvas, std::size_t stair) const {
    return canvas.get(stairs[stair]) == Tile::floor || !landing_for(canvas, stair).empty();
  }

  /// Empty if there is no place for one. It keeps clear of the other stair's.
  template <AnyCanvas C>
  [[nodiscard]] Rect landing_for(const C& canvas, std::size_t stair) const {
    for (const int y : {1, 0, 2}) {
      for (const int x : {1, 0, 2}) {
        const Rect room{stairs[stair].x - x, stairs[stair].y - y, 3, 3};
        if (!room.grown(5).contains(stairs[1 - stair]) && has_space_for(canvas, room)) return room;
      }
    }
    return {};
  }

  template <AnyCanvas C>
  static bool has_space_for(const C& canvas, Rect room) {
    const auto only = [&](int within, TileSet kinds) {
      return all_tiles(room.grown(within), [&](Point p) { return kinds.contains(canvas.get(p)); });
    };
    // A corridor may pass its wall, but two rooms need space for two doors that do not touch.
    bool is_free = canvas.interior().contains(room) && only(1, Tile::wall) &&
                   only(3, Tile::wall | Tile::corridor | Tile::door) &&
                   only(2, Tile::wall | Tile::corridor);
    if (!is_free) return false;
    for_each_fixed(canvas.layout(), canvas.size(),
                   [&](Rect fixed) { is_free &= !fixed.overlaps(room); });
    return is_free;
  }

  template <AnyCanvas C>
  Problem build_landings(C& canvas) const {
    Layout& layout = canvas.layout();
    const std::size_t before = layout.rooms.size();
    for (std::size_t stair = 0; stair < 2 && before != 0; ++stair) {
      const Rect room = landing_for(canvas, stair);
      if (room.empty()) continue;
      layout.rooms.push_back({room});
      canvas.fill(room, Tile::floor);
    }
    if (layout.rooms.size() == before) return std::nullopt;
    if (Connect{}.apply(canvas)) return no_way_to(layout.rooms.back().bounds.center());
    survey(canvas, layout);
    return std::nullopt;
  }

  /// In a cave a quarter of the open tiles have even x and y. In a maze only a few do, where it
  /// passes a prefab or a neck of its mask.
  template <AnyCanvas C>
  static bool has_open_posts(const C& canvas) {
    std::int64_t balance = 0;
    for (int y = 1; y + 1 < canvas.height(); y += 2) {
      const Tile* const cells = canvas.tile_memory().row(y);
      const Tile* const posts = canvas.tile_memory().row(y + 1);
      for (int x = 1; x + 1 < canvas.width(); x += 2) {
        balance += (is_walkable(posts[x + 1]) ? 3 : 0) - (is_walkable(cells[x]) ? 1 : 0);
      }
    }
    return balance > 0;
  }

  template <AnyCanvas C>
  static bool spares_walls(const C& canvas, Point p) {
    if (canvas.get(p) == Tile::floor) return true;
    if (canvas.get(p) == Tile::door || touches_door(canvas, p)) return false;
    for (const Room& room : canvas.layout().rooms) {
      if (room.bounds.grown(1).contains(p)) return false;
    }
    return true;
  }
};

}  // namespace delvekit::detail
