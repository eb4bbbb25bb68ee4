// Widen cuts back the rock beside narrow passages, and Thicken builds up thin walls where there is
// floor to spare. Each is the other with wall and floor swapped.
//
//     #########      #########
//     #.......#      #.......#
//     #.#######  ->  #.......#
//     #.#######      #..######
//     #########      #########
//
// Neither makes or breaks a route, or touches a room, its walls or a door. So a maze whose walls
// and passages are all one tile has nothing to give: see Scaled. Time is linear in the map, times
// the square of the width.
#pragma once

#include <array>

#include <delvekit/core/requirements.hpp>
#include <delvekit/query/open_tiles.hpp>

#include "site.hpp"

namespace delvekit {

namespace detail {

/// Calls `visit(point)` for each tile of these kinds that lies in no square of them of this side.
template <AnyCanvas C, class Visit>
void for_each_narrow(const C& canvas, TileSet kinds, int side, Visit visit) {
  // Shrinking the tiles and then growing them again leaves only what the squares cover.
  const OpenTiles all(canvas, kinds, canvas.arena());
  OpenTiles wide(canvas, kinds, canvas.arena());
  const int stride = wide.stride();
  const int first = wide.index_of({0, 0});
  const int end = wide.index_of({0, canvas.height()});
  for (int round = 1; round < side; ++round) {
    for (int at = first; at < end; at += 8) {
      store_word(&wide[at], wide.word_at(at) & wide.word_at(at + 1) & wide.word_at(at + stride) &
                                wide.word_at(at + stride + 1));
    }
  }
  for (int round = 1; round < side; ++round) {
    for (int at = end - 8; at >= first; at -= 8) {
      store_word(&wide[at], wide.word_at(at) | wide.word_at(at - 1) | wide.word_at(at - stride) |
                                wide.word_at(at - stride - 1));
    }
  }
  all.for_each_eight([&](Point from, const OpenTiles::Eight& tiles) {
    for_each_marked(tiles.here & ~wide.word_at(wide.index_of(from)), from, visit);
  });
}

/// Lets the narrow parts of `kinds` spread a tile at a time, to one side and then the other, over
/// the tiles that `yields(point)`.
template <AnyCanvas C, class Yields>
void swell(const Site<C>& site, TileSet kinds, int width, Yields yields) {
  C& canvas = site.canvas();
  constexpr unsigned fixed =
      Site<C>::room | Site<C>::room_wall | Site<C>::landmark | Site<C>::fixture;
  const Rect inside = canvas.interior();
  const auto spread = [&](Point from, int sign) {
    if (!inside.contains(from) || site.has(from, Site<C>::room | Site<C>::room_wall)) return;
    if (site.tile(from) == Tile::door) return;
    const std::array<Point, 3> square{from + Point{sign, 0}, from + Point{0, sign},
                                      from + Point{sign, sign}};
    for (const Point p : square) {
      if (site.has(p, fixed) && !kinds.contains(site.tile(p))) return;
    }
    for (const Point p : square) {
      if (kinds.contains(site.tile(p)) || !yields(p)) continue;
      if (site.round(p).one_arc()) canvas.set(p, site.tile(from));
    }
    canvas.step();
  };
  for (int side = 2; side <= width; ++side) {
    for (const int sign : {1 - side % 2 * 2, side % 2 * 2 - 1}) {
      for_each_narrow(canvas, kinds, side, [&](Point from) { spread(from, sign); });
    }
  }
}

}  // namespace detail

/// Doorways stay as they are, and so does a passage with no rock to spare beside it.
struct Widen {
  /// How wide passages should be, from 1 to 16.
  int width = 2;
  /// The walls that may be dug.
  TileRule may_dig = any_tile;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Widen").within("width", width, 1, 16).problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("widen");
    detail::swell(detail::Site<C>(canvas), walkable, width,
                  [&](Point p) { return canvas.get(p) == Tile::wall && may_dig(p, Tile::wall); });
  }
};

/// A wall stays thin where the passage beside it is only one tile wide.
struct Thicken {
  /// How thick walls should be, from 1 to 16.
  int thickness = 2;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Thicken").within("thickness", thickness, 1, 16).problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("thicken");
    detail::Site<C> site(canvas);
    detail::for_each_narrow(canvas, walkable, 2, [&](Point p) { site.mark(p, site.chosen); });
    detail::swell(site, Tile::wall, thickness,
                  [&](Point p) { return is_walkable(site.tile(p)) && !site.has(p, site.chosen); });
  }
};

}  // namespace delvekit
