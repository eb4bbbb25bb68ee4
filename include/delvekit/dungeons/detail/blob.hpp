// Ellipses, and the blobs that lakes and natural rooms are made of.
//
//     ###....#######      A blob is a chain of round lobes. Noise frays their rims, and the cave
//     #........##..#      automaton smooths that into bays and headlands.
//     ##...........#
//     ######......##
#pragma once

#include <cstdint>

#include <delvekit/core/random.hpp>
#include <delvekit/passes/detail/tile_bits.hpp>

#include "cellular.hpp"

namespace delvekit::detail {

/// Opens the ellipse that fills a box inside the rows.
inline void open_ellipse(BitRows& bits, Rect box) noexcept {
  // In half tiles from the centre. The rim lies a little inside the box, which spares it nubs.
  const std::int64_t across = squared(box.width) - box.width / 2;
  const std::int64_t down = squared(box.height) - box.height / 2;
  for (int y = 0, inset = (box.width - 1) / 2; 2 * y < box.height; ++y) {
    const std::int64_t room = across * (down - squared(box.height - 1 - 2 * y));
    while (inset > 0 && squared(box.width + 1 - 2 * inset) * down <= room) --inset;
    for (const int row : {box.y + y, box.bottom() - 1 - y}) {
      bits.open({box.x + inset, row, box.width - 2 * inset, 1});
    }
  }
}

/// It keeps its memory from one blob to the next.
class BlobMaker {
 public:
  explicit BlobMaker(Arena arena) : core_({1, 1}, arena), pieces_(arena) {}

  /// Makes `blob` one piece of this size or a little less, and returns that piece. It leaves up to
  /// this many rocks standing in it.
  Region draw(BitRows& blob, Size size, int rocks, Rng& rng) {
    blob.reset(size);
    core_.reset(size);
    draw_lobes(blob, rng);
    blob.assign([&](Point first) {
      const Word half = rng();
      const Word quarter = rng();
      return core_.word_from(first) | (blob.word_from(first) & (half | (quarter & rng())));
    });
    for (int round = smaller(size.width, size.height) < 8 ? 1 : 0; round < 2; ++round) {
      cellular_round(blob, core_, {});
      blob.swap(core_);
    }
    for (; rocks > 0; --rocks) leave_rock(blob, rng);
    find_regions(blob, pieces_);
    if (pieces_.count() == 0 || pieces_[pieces_.largest()].area < size.area() / 5) {
      blob.reset(size);
      open_ellipse(blob, {0, 0, size.width, size.height});
      find_regions(blob, pieces_);
    }
    keep_region(blob, pieces_, pieces_.largest());
    return pieces_[pieces_.largest()];
  }

 private:
  /// They wind from one end of the longer side to the other, and some have an arm to the side.
  void draw_lobes(BitRows& blob, Rng& rng) {
    const Size size = blob.size();
    const bool wide = size.width >= size.height;
    const int length = larger(size.width, size.height);
    const int breadth = smaller(size.width, size.height);
    const auto open_lobe = [&](Rect lobe) {
      if (!wide) lobe = {lobe.y, lobe.x, lobe.height, lobe.width};
      open_ellipse(blob, lobe);
      const Rect core = lobe.grown(-1 - smaller(lobe.width, lobe.height) / 12);
      if (!core.empty()) open_ellipse(core_, core);
    };
    const int least = smaller(breadth, larger(6, breadth * 2 / 5));
    int middle = rng.below(breadth);
    int drift = middle < breadth / 2 ? 1 : -1;
    for (int along = 0; along < length;) {
      const int across = rng.between(least, larger(least, breadth * 4 / 5));
      const int reach = smaller(length, across + rng.below(across / 3 + 1));
      const int side = larger(0, smaller(middle - across / 2, breadth - across));
      along = smaller(along, length - reach);
      open_lobe({along, side, reach, across});
      if (breadth >= 9 && rng.below(3) == 0) {
        const int first = drift > 0 ? 0 : side + across / 3;
        const int end = drift > 0 ? side + across * 2 / 3 : breadth;
        open_lobe({along + (reach - smaller(reach, least)) / 2, first, smaller(reach, least),
                   end - first});
      }
      if (side == 0 || side == breadth - across) drift = side == 0 ? 1 : -1;
      middle = side + across / 2 + drift * rng.between(least / 4, least * 2 / 3);
      along += along + reach == length ? reach : larger(1, reach / 2);
    }
  }

  /// Where it has two tiles of space all round.
  static void leave_rock(BitRows& blob, Rng& rng) noexcept {
    const Point size = rng.point_in({1, 1, 3, 2});
    const Rect corners{2, 2, blob.size().width - size.x - 3, blob.size().height - size.y - 3};
    for (int tries = 0; tries < 4 && !corners.empty(); ++tries) {
      const Point p = rng.point_in(corners);
      const Word ring = (Word{1} << (size.x + 2)) - 1;
      Word missing = ~blob.word_from({p.x - 2, p.y}) & (ring << 2 | 3);
      for (int y = p.y - 1; y <= p.y + size.y; ++y) missing |= ~blob.word_from({p.x - 1, y}) & ring;
      if (missing != 0) continue;
      blob.close({p.x, p.y, size.x, size.y});
      const Point corner = rng.point_in({0, 0, 2, 2});
      if (size.x * size.y >= 4) blob.flip(p + Point{corner.x * (size.x - 1), corner.y});
      return;
    }
  }

  BitRows core_;
  Regions pieces_;
};

}  // namespace delvekit::detail
