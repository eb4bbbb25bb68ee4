// The necks of a cave: straight lines of open tiles from wall to wall, where a door could hang.
#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>

#include "tile_bits.hpp"

namespace delvekit::detail {

/// A line, and the one of its tiles that can be its door.
struct Neck {
  Rect line;
  Point door;

  template <AnyCanvas C>
  void build(C& canvas) const {
    canvas.fill(line, Tile::wall);
    canvas.set(door, Tile::door);
  }
};

/// Finds necks, narrowest first and then in reading order.
class NeckFinder {
 public:
  /// A neck may take only the tiles that are open in `free`.
  NeckFinder(const Canvas& canvas, BitRows free)
      : canvas_(canvas),
        open_(bits_of<walkable>(canvas)),
        free_(std::move(free)),
        lines_(canvas.arena()) {
    lines_.reserve(open_.words() * canvas.height());
    // A line may end in the border, but not begin there.
    BitRows starts(canvas.size(), canvas.arena());
    starts.assign([this](Point first) { return open_.word(first); });
    close_ring(starts, bounds_of(canvas));
    for (int y = 0; y < canvas.height(); ++y) {
      for (std::ptrdiff_t word = 0; word < open_.words(); ++word) {
        const Point first{static_cast<int>(64 * word), y};
        const Word here = starts.word(first) & free_.word(first);
        lines_.push_back({first, here & ~open_at_step(open_, first, {-1, 0}),
                          here & ~open_at_step(open_, first, {0, -1})});
      }
    }
  }

  /// Those up to this wide that are two tiles clear of each earlier one. Walls that do not touch
  /// leave each other's sides as they were, so any of them can be built.
  Buffer<Neck> find(int max_width) {
    Buffer<Neck> necks(canvas_.arena());
    necks.reserve(64);
    for (int length = 0; length < max_width && !lines_.empty();) {
      ++length;
      std::size_t kept = 0;
      for (Lines lines : lines_) {
        grow(lines, length, necks);
        lines_[kept] = lines;
        kept += (lines.east | lines.south) != 0 ? 1U : 0U;
      }
      lines_.resize(kept);
    }
    return necks;
  }

 private:
  /// The lines that begin at the tiles of one word, and have met no solid tile yet.
  struct Lines {
    Point first;
    Word east;
    Word south;
  };

  /// Takes the lines one tile further, and tries those that end there.
  DELVEKIT_INLINE void grow(Lines& lines, int length, Buffer<Neck>& necks) {
    // Lines that have left the grid are all ended, and read its margin.
    const Point east{lines.first.x + smaller(length, open_.size().width - lines.first.x),
                     lines.first.y};
    const Point south{lines.first.x,
                      lines.first.y + smaller(length, open_.size().height - lines.first.y)};
    const Word still_free = free_.word(lines.first);
    const Word ends_east = lines.east & still_free & ~open_.word_from(east);
    const Word ends_south = lines.south & still_free & ~open_.word(south);
    lines.east &= still_free & ~ends_east & free_.word_from(east);
    lines.south &= still_free & ~ends_south & free_.word(south);
    for (Word ends = ends_east | ends_south; ends != 0; ends &= ends - 1) {
      const int bit = std::countr_zero(ends);
      const Point first = lines.first + Point{bit, 0};
      if ((ends_east >> bit & 1) != 0) try_line(first, {1, 0}, length, necks);
      if ((ends_south >> bit & 1) != 0) try_line(first, {0, 1}, length, necks);
    }
  }

  DELVEKIT_NOINLINE void try_line(Point first, Point along, int length, Buffer<Neck>& necks) {
    const Rect line = Rect::spanning(first, first + along * (length - 1));
    const TileSet ends{canvas_.get(first - along), canvas_.get(first + along * length)};
    if (ends != Tile::wall || !free_.all_open(line)) return;
    const std::optional<Point> door = door_in(first, along, length);
    if (!door) return;
    necks.push_back({line, *door});
    free_.close(line.grown(2).intersection(bounds_of(canvas_)));
  }

  /// Where a door in this line keeps the level whole: each side of it must be one open stretch.
  [[nodiscard]] std::optional<Point> door_in(Point first, Point along, int length) const noexcept {
    const Point across{along.y, along.x};
    int from = 0;
    int to = length - 1;
    for (const Point side : {first - across, first + across}) {
      int stretches = 0;
      int start = 0;
      int count = 0;
      for (int i = 0, was_open = 0; i < length; ++i) {
        const int is_open = open_.is_open(side + along * i) ? 1 : 0;
        stretches += is_open & ~was_open;
        start += i * (is_open & ~was_open);
        count += was_open = is_open;
      }
      if (stretches != 1) return std::nullopt;
      from = larger(from, start);
      to = smaller(to, start + count - 1);
    }
    if (from > to) return std::nullopt;
    return first + along * ((from + to) / 2);
  }

  Canvas canvas_;
  BitRows open_;
  BitRows free_;
  Buffer<Lines> lines_;
};

}  // namespace delvekit::detail
