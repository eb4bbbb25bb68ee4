// Shallows turns the floor beside deep water into water that one can wade.
//
//     #.......~~#      #.....;;~~#
//     #......~~~#  ->  #....;;~~~#
//     #.......~~#      #......;~~#
//
// It changes no route. Time is linear in the map, times the width.
#pragma once

#include <delvekit/core/requirements.hpp>

#include "detail/doors.hpp"
#include "detail/tile_bits.hpp"

namespace delvekit {

struct Shallows {
  /// How far they reach from the water, from 0 to 16. Their outer edge is ragged.
  int width = 2;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Shallows").within("width", width, 0, 16).problem();
  }

  template <AnyCanvas C>
  void apply(C& canvas) const {
    using detail::BitRows;
    using detail::Word;
    if (width == 0 || !detail::may_have(canvas, Tile::water)) return;
    const Canvas plain = canvas.unwatched();
    canvas.phase("shallows");
    const BitRows floor =
        coverable(detail::bits_of<detail::kinds<Tile::floor, Tile::plants>>(plain), plain);
    BitRows wet = detail::bits_of<detail::kinds<Tile::water>>(plain);
    BitRows rim(canvas.size(), canvas.arena());
    for (int step = 1; step <= width; ++step) {
      rim.assign([&](Point first) {
        Word next =
            detail::beside_open(wet, first) & floor.word_from(first) & ~wet.word_from(first);
        if (next == 0 || step == 1 || step < width) return next;
        next &= canvas.rng()();
        return next & (next << 1 | next >> 1 | canvas.rng()());
      });
      rim.for_each_open([&](Point p) {
        canvas.set(p, Tile::shallows);
        wet.flip(p);
      });
      canvas.step();
    }
  }
};

}  // namespace delvekit
