// The tiles that every walk between two parts of a level must cross, and what lies behind each:
// places for locks, guards and ambushes.
//
//     #########
//     #@.###..#     x  a chokepoint. Seen from @, these five have
//     #.xxxxx.#        7, 6, 5, 4 and 3 tiles behind them
//     #########
//
// These are the cut vertices of Hopcroft and Tarjan, found by one depth-first search that needs
// no stack. Time is linear in the grid. The result keeps 9 bytes a tile and answers in constant
// time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "detail/open_tiles.hpp"
#include "movement.hpp"

namespace delvekit {

/// The options of `chokepoints`.
struct ChokepointOptions {
  /// Where "behind" is seen from. Only the region of this tile is searched. Without it every
  /// region is, each as seen from its first tile in reading order.
  std::optional<Point> from{};
  /// The tiles that may be walked over. `from` need not be one.
  TileRule cross = walkable;
};

/// A tile that would split its region if it were blocked.
struct Chokepoint {
  Point at;
  /// How many other tiles could then not be reached.
  int behind = 0;

  friend bool operator==(const Chokepoint&, const Chokepoint&) = default;
};

/// A range of Chokepoint, in reading order. It describes the grid as it was, and does not refer to
/// it. If the start is a chokepoint itself, all the rest of its region is behind it.
class Chokepoints {
 public:
  /// A start that is off the grid or inside a wall raises Error.
  template <ReadableGrid G>
  explicit Chokepoints(const G& grid, const ChokepointOptions& options = {}, Arena arena = {})
      : tiles_(grid, options.cross, arena), visits_(tiles_.limit(), arena), all_(arena) {
    if (options.from) detail::require_start("chokepoints", grid, *options.from, options.cross);
    visits_.fill_bytes(0xFF);
    if (options.from) {
      search(tiles_.index_of(*options.from));
    } else {
      for (int at = 0; at < tiles_.limit(); ++at) {
        if (tiles_[at] == unvisited) search(at);
      }
    }
    list_all();
  }

  [[nodiscard]] const Chokepoint* begin() const noexcept { return all_.begin(); }
  [[nodiscard]] const Chokepoint* end() const noexcept { return all_.end(); }
  [[nodiscard]] std::size_t size() const noexcept { return all_.size(); }
  [[nodiscard]] bool empty() const noexcept { return all_.empty(); }
  const Chokepoint& operator[](std::size_t index) const noexcept { return all_[index]; }

  /// Whether this tile is a chokepoint.
  [[nodiscard]] bool contains(Point p) const noexcept { return cut_sides(p) != 0; }

  /// How many tiles lie behind this one; 0 unless it is a chokepoint.
  [[nodiscard]] int behind(Point p) const noexcept {
    std::uint32_t count = 0;
    for (unsigned sides = cut_sides(p); sides != 0; sides &= sides - 1) {
      count += first_branch(p, sides).size;
    }
    return static_cast<int>(count);
  }

  /// Whether `tile` lies behind `chokepoint`: every walk to it from the start passes that way.
  [[nodiscard]] bool is_behind(Point tile, Point chokepoint) const noexcept {
    if (!tiles_.size().contains(tile)) return false;
    const std::uint32_t order = visits_[tiles_.index_of(tile)].order;
    for (unsigned sides = cut_sides(chokepoint); sides != 0; sides &= sides - 1) {
      const Visit branch = first_branch(chokepoint, sides);
      if (order - branch.order < branch.size) return true;
    }
    return false;
  }

 private:
  /// The search numbers the tiles as it meets them, so a branch is a range of numbers.
  struct Visit {
    std::uint32_t order;
    /// Until the branch is finished, the lowest number next to any of its tiles so far.
    std::uint32_t size;
  };

  /// A tile's byte: this bit, then one for each side whose branch has no other way back, and above
  /// those the side of the tile before by which the search came.
  static constexpr std::uint8_t unvisited = 1;
  static constexpr unsigned cut_bits = 0x1E;
  static constexpr unsigned came_shift = 5;

  /// The step to each side. Along rows comes first, which is kinder to the cache.
  [[nodiscard]] std::array<int, 4> steps() const noexcept {
    return {1, -1, tiles_.stride(), -tiles_.stride()};
  }

  [[nodiscard]] unsigned cut_sides(Point p) const noexcept {
    return tiles_.size().contains(p) ? (tiles_[tiles_.index_of(p)] & cut_bits) >> 1 : 0;
  }

  [[nodiscard]] Visit first_branch(Point p, unsigned sides) const noexcept {
    return visits_[tiles_.index_of(p) + steps()[static_cast<std::size_t>(std::countr_zero(sides))]];
  }

  void list_all() {
    using namespace detail;
    const auto marks_of = [](const OpenTiles::Eight& tiles) {
      return ((tiles.here >> 1 & 15 * ones) + 15 * ones) >> 4 & ones;
    };
    int count = 0;
    tiles_.for_each_eight(
        [&](Point, const auto& tiles) { count += count_marked(marks_of(tiles)); });
    all_.resize(count);
    Chokepoint* next = all_.data();
    tiles_.for_each_eight([&](Point first, const auto& tiles) {
      for_each_marked(marks_of(tiles), first, [&](Point p) { *next++ = {p, behind(p)}; });
    });
  }

  void search(int start) {
    using detail::smaller;
    // Locals, because a byte store could change any member as far as the compiler knows.
    std::uint8_t* const tiles = &tiles_[0];
    Visit* const visits = visits_.data();
    const int stride = tiles_.stride();
    const std::array<int, 4> step = steps();
    std::uint32_t count = visited_;
    const auto enter = [&](int at, unsigned side) {
      tiles[at] = static_cast<std::uint8_t>(side << came_shift);
      visits[at].order = count++;
      return smaller(smaller(visits[at - stride].order, visits[at + 1].order),
                     smaller(visits[at + stride].order, visits[at - 1].order));
    };

    int at = start;
    std::uint32_t lowest = enter(at, 0);
    for (;;) {
      const unsigned sides = (tiles[at + 1] & 1U) | (tiles[at - 1] & 1U) << 1 |
                             (tiles[at + stride] & 1U) << 2 | (tiles[at - stride] & 1U) << 3;
      if (sides != 0) {
        const auto side = static_cast<unsigned>(std::countr_zero(sides));
        visits[at].size = lowest;
        at += step[side];
        lowest = enter(at, side);
        continue;
      }
      visits[at].size = count - visits[at].order;
      if (at == start) break;
      const unsigned side = unsigned{tiles[at]} >> came_shift;
      at -= step[side];
      tiles[at] |= static_cast<std::uint8_t>((lowest >= visits[at].order ? 2U : 0U) << side);
      lowest = smaller(lowest, visits[at].size);
    }
    // Every branch of the start hangs on it alone, so it takes two to make it a chokepoint.
    if ((tiles[start] & (tiles[start] - 1)) == 0) tiles[start] = 0;
    visited_ = count;
  }

  detail::OpenTiles tiles_;
  detail::Buffer<Visit> visits_;
  std::uint32_t visited_ = 0;
  detail::Buffer<Chokepoint> all_;
};

/// The chokepoints of a level, as in `dk::chokepoints(grid, {.from = level.start})`.
template <ReadableGrid G>
[[nodiscard]] Chokepoints chokepoints(const G& grid, const ChokepointOptions& options = {},
                                      Arena arena = {}) {
  return Chokepoints(grid, options, arena);
}

}  // namespace delvekit
