// Widen cuts back the rock beside narrow passages, and Thicken builds up thin walls where there is
// floor to spare. Each is the other with wall and floor swapped.
//
//     #########      #########
//     #.......#      #.......#
//     #.#######  ->  #.......#
//     #.#######      #..######
//     #########      #########
//
// Neither makes or breaks a route, or touches a room, its walls or a door. So in a maze Widen can
// only wear walls back from their ends: see Scaled. Time is linear in the map, times the square of
// the width.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <delvekit/core/requirements.hpp>
#include <delvekit/query/detail/open_tiles.hpp>

#include "detail/level_editor.hpp"

namespace delvekit {

namespace detail {

/// The tiles of these kinds that lie in no square of them of this side.
template <AnyCanvas C>
OpenTiles narrow_tiles(const C& canvas, TileSet kinds, int side) {
  // Shrinking the tiles and then growing them again leaves only what the squares cover.
  OpenTiles narrow(canvas, kinds, canvas.arena());
  OpenTiles wide(canvas, kinds, canvas.arena());
  const int stride = wide.stride();
  std::uint8_t* const first = &wide[wide.index_of({0, 0})];
  std::uint8_t* const end = &wide[wide.index_of({0, canvas.height()})];
  for (int round = 1; round < side; ++round) {
    for (std::uint8_t* at = first; at < end; at += 8) {
      store_word(at, load_word(at) & load_word(at + 1) & load_word(at + stride) &
                         load_word(at + stride + 1));
    }
  }
  for (int round = 1; round < side; ++round) {
    for (std::uint8_t* at = end - 8; at >= first; at -= 8) {
      store_word(at, load_word(at) | load_word(at - 1) | load_word(at - stride) |
                         load_word(at - stride - 1));
    }
  }
  std::uint8_t* to = &narrow[narrow.index_of({0, 0})];
  for (const std::uint8_t* at = first; at < end; at += 8, to += 8) {
    store_word(to, load_word(to) & ~load_word(at));
  }
  return narrow;
}

/// A dilation that changes no route. It lets the narrow parts of `kinds` spread a tile at a time,
/// to one side and then the other, over the tiles that `yields(point)`. Those are walkable if
/// `kinds` are not, and the other way round.
template <AnyCanvas C, class Yields>
class Dilation {
 public:
  Dilation(const LevelEditor<C>& editor, TileSet kinds, Yields yields)
      : editor_(editor),
        canvas_(editor.canvas()),
        kinds_(kinds),
        yields_(yields),
        may_yield_(canvas_, walkable, canvas_.arena()) {
    const OpenTiles open(canvas_, walkable, canvas_.arena());
    const int stride = open.stride();
    const Word theirs = kinds == walkable ? ones : 0;
    for (int at = open.index_of({0, 1}), end = open.index_of({0, canvas_.height() - 1}); at < end;
         at += 8) {
      Word arcs = 0;
      Word before = open.word_at(at - stride - 1);
      for (const int step :
           {-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -1 - stride}) {
        arcs += open.word_at(at + step) & ~before;
        before = open.word_at(at + step);
      }
      store_word(&may_yield_[at], arcs & ~(arcs >> 1) & (open.word_at(at) ^ theirs));
    }
  }

  void widen_to(int width) {
    for (int side = 2; side <= width; ++side) {
      for (const int sign : {1 - side % 2 * 2, side % 2 * 2 - 1}) sweep(side, sign);
    }
  }

 private:
  static constexpr Use rooms = Use::room | Use::room_wall;
  static constexpr Use fixed = rooms | Use::landmark | Use::frame;

  /// Spreads each narrow tile in reading order, but passes over those beside which nothing may
  /// yield.
  void sweep(int side, int sign) {
    const OpenTiles narrow = narrow_tiles(canvas_, kinds_, side);
    const Rect inside = canvas_.interior();
    const int down = sign * may_yield_.stride();
    for (int y = inside.y; y < inside.bottom(); ++y) {
      for (int x = 0, at = may_yield_.index_of({0, y}); x < inside.right(); x += 8, at += 8) {
        for (Word left = narrow.word_at(at);;) {
          const Word ready = left & (may_yield_.word_at(at + sign) | may_yield_.word_at(at + down) |
                                     may_yield_.word_at(at + down + sign));
          if (ready == 0) break;
          left &= ~(ready ^ (ready - 1));
          const Point from{x + std::countr_zero(ready) / 8, y};
          if (inside.contains(from)) spread(from, sign);
        }
      }
    }
  }

  void spread(Point from, int sign) {
    if (editor_.has(from, rooms) || is_door(editor_.tile(from))) return;
    const std::array<Point, 3> square{from + Point{sign, 0}, from + Point{0, sign},
                                      from + Point{sign, sign}};
    for (const Point p : square) {
      if (editor_.has(p, fixed) && !kinds_.contains(editor_.tile(p))) return;
    }
    for (const Point p : square) {
      const int at = may_yield_.index_of(p);
      if (may_yield_[at] == 0) continue;
      if (!kinds_.contains(editor_.tile(p)) && yields_(p) && editor_.round(p).one_arc()) {
        canvas_.set(p, editor_.tile(from));
        for (const int row : {at - may_yield_.stride(), at, at + may_yield_.stride()})
          std::memset(&may_yield_[row - 1], 1, 3);
      }
      may_yield_[at] = 0;
    }
    canvas_.step();
  }

  const LevelEditor<C>& editor_;
  C& canvas_;
  TileSet kinds_;
  Yields yields_;
  /// The tiles that may give way: at first those with one arc of open tiles round them, and later
  /// those next to a change.
  OpenTiles may_yield_;
};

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
    const detail::LevelEditor<C> editor(canvas);
    const auto yields = [&](Point p) {
      return detail::known(editor.tile(p)) == Tile::wall && may_dig(p, Tile::wall);
    };
    detail::Dilation(editor, walkable, yields).widen_to(width);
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
    const detail::LevelEditor<C> editor(canvas);
    const detail::OpenTiles passages = detail::narrow_tiles(canvas, walkable, 2);
    const auto yields = [&](Point p) {
      return is_walkable(editor.tile(p)) && passages[passages.index_of(p)] == 0;
    };
    detail::Dilation(editor, Tile::wall, yields).widen_to(thickness);
  }
};

}  // namespace delvekit
