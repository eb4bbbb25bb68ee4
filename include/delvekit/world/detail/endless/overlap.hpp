// Joins the chunks of an endless cave.
//
//     ...###                 ...###         A cave thins out towards its border. So each level is
//     ....##   ##...    ->   ........       a little larger than its chunk, and lies over the edge
//     ..####   ###..         ..####..       of the next: a tile is open if it is open in either.
//                                           Nothing is closed, and so nothing is cut off.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/world/chunk_plan.hpp>

namespace delvekit::detail {

/// The outer lines of a level, a byte a tile: 1 if it is walkable.
class OuterLines {
 public:
  explicit OuterLines(Arena arena) noexcept : open_(arena) {}

  /// Takes the lines that overlap, and one more.
  template <AnyCanvas C>
  void read(const C& level, int overlap) {
    length_ = level.width();
    depth_ = overlap + 1;
    open_.resize(4 * depth_ * length_);
    const TileMemory<Tile> tiles = level.tile_memory();
    std::uint8_t* to = open_.data();
    for (const Direction side : directions) {
      const std::ptrdiff_t step = offset(side).x != 0 ? tiles.stride : 1;
      for (int depth = 0; depth < depth_; ++depth) {
        const Point first = on_side(side, length_, 0, depth);
        const Tile* const from = tiles.row(first.y) + first.x;
        for (std::ptrdiff_t i = 0, count = length_; i < count; ++i) {
          *to++ = is_walkable(from[i * step]) ? 1 : 0;
        }
      }
    }
  }

  /// From its west or north end.
  [[nodiscard]] const std::uint8_t* line(Direction side, int depth) const noexcept {
    return open_.data() + (static_cast<int>(side) * depth_ + depth) * length_;
  }

 private:
  Buffer<std::uint8_t> open_;
  int length_ = 0;
  int depth_ = 0;
};

/// Calls `open(point)` for the tiles of a chunk that its neighbour to the west or north opens.
/// Where the two levels nearly meet, the sliver of wall goes too: a row of those would show.
template <class Open>
void overlap_side(const ChunkPlan& plan, Direction side, const OuterLines& theirs,
                  const OuterLines& ours, Open open) {
  const int overlap = plan.margin;
  for (int depth = 0; depth < overlap; ++depth) {
    // Their border and ours are wall, and so stand in for the lines beyond them.
    const auto both = [&](int line, int along) {
      return load_word(ours.line(side, larger(line, 0)) + along) |
             load_word(theirs.line(opposite(side), larger(overlap - 1 - line, 0)) + along);
    };
    for (int along = 0; along < plan.size; along += 8) {
      const Word wanted = both(depth, along) | (both(depth - 1, along) & both(depth + 1, along));
      const Word already = load_word(ours.line(side, depth) + along);
      for (Word rest = wanted & ~already; rest != 0; rest &= rest - 1) {
        open(on_side(side, plan.size, along + std::countr_zero(rest) / 8, depth));
      }
    }
  }
}

/// The same for the corner that the neighbour to the north-west lies over.
template <class Open>
void overlap_corner(const ChunkPlan& plan, const OuterLines& theirs, Open open) {
  for (int y = 0; y < plan.margin; ++y) {
    const std::uint8_t* const row = theirs.line(Direction::south, plan.margin - 1 - y) + plan.size;
    for (int x = 0; x < plan.margin; ++x) {
      if (row[x] != 0) open(Point{x, y});
    }
  }
}

}  // namespace delvekit::detail
