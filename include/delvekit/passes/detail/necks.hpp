// The necks of a cave: straight lines of open tiles from wall to wall, where a door could hang.
#pragma once

#include <bit>
#include <concepts>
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
      : canvas_(canvas), open_(bits_of<walkable>(canvas)), free_(std::move(free)), lines_(canvas.arena()) {
    lines_.reserve(open_.words() * canvas.height());
    const Rect inside = canvas.interior();
    for (int y = inside.y; y < inside.bottom(); ++y) {
      for (std::ptrdiff_t word = 0; word < open_.words(); ++word) {
        const Point first{static_cast<int>(64 * word), y};
        const Word here = open_.word(first) & within(inside, first);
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

  static Word within(Rect inside, Point first) noexcept {
    const int count = inside.right() - first.x;
    const Word before_end = count >= 64 ? ~Word{0} : (Word{1} << larger(count, 0)) - 1;
    return first.x == 0 ? before_end & ~Word{1} : before_end;
  }

  static Word word_at(const BitRows& bits, Point first, Point step) noexcept {
    const Size size = bits.size();
    const bool is_inside = step.x < size.width - first.x && step.y < size.height - first.y;
    return is_inside ? bits.word_from(first + step) : 0;
  }

  /// Takes the lines one tile further, and tries those that end there.
  void grow(Lines& lines, int length, Buffer<Neck>& necks) {
    lines.east &= word_at(free_, lines.first, {length - 1, 0});
    lines.south &= word_at(free_, lines.first, {0, length - 1});
    const Word ends_east = lines.east & ~word_at(open_, lines.first, {length, 0});
    const Word ends_south = lines.south & ~word_at(open_, lines.first, {0, length});
    lines.east ^= ends_east;
    lines.south ^= ends_south;
    for (Word ends = ends_east | ends_south; ends != 0; ends &= ends - 1) {
      const int bit = std::countr_zero(ends);
      const Point first = lines.first + Point{bit, 0};
      if (!free_.is_open(first)) continue;
      if ((ends_east >> bit & 1) != 0) try_line(first, {1, 0}, length, necks);
      if ((ends_south >> bit & 1) != 0) try_line(first, {0, 1}, length, necks);
    }
  }

  void try_line(Point first, Point along, int length, Buffer<Neck>& necks) {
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
