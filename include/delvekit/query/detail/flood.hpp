// The library's one breadth-first search.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/inline.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/core/slice.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/query/movement.hpp>
#include <delvekit/query/rule.hpp>

#include "open_tiles.hpp"

namespace delvekit::detail {

/// Gives a value to each tile that one tile passes the flood to, before their number is known.
DELVEKIT_INLINE inline void set_four(std::uint32_t* first, std::uint32_t value) noexcept {
  const std::array values{value, value, value, value};
  std::memcpy(first, &values, sizeof values);
}

/// Spreads from some tiles a step at a time, over a window of a grid. A tile stays open
/// until it is reached. Its memory is kept from one `load` to the next.
class Flood {
 public:
  /// A tile's place in the padded window.
  using Index = std::uint32_t;
  /// The tiles that are the same number of steps away, in the order in which they were reached.
  using Wave = Slice<const Index>;

  explicit Flood(Arena arena = {}) noexcept : open_(arena), wave_(arena), next_(arena) {}

  /// Starts afresh on the tiles of `window` that pass the rule. The window is inside the grid.
  template <ReadableGrid G>
  DELVEKIT_NOINLINE void load(const G& grid, Rect window, const TileRule& cross) {
    // Rows a large power of two apart would compete for the same few cache lines.
    const bool crowded = window.width > 256 && (window.width + std::int64_t{32}) % 512 < 64;
    open_.load(grid, window, cross, crowded ? 120 : 1);
    wave_.clear();
    list_steps();
    bare_ = looks_bare(window);
  }

  /// Adds a tile of the window to the first wave, whether or not it may be crossed.
  void add_source(Point p) {
    open_[index_of(p)] = 0;
    wave_.push_back(index_of(p));
  }

  /// Calls `visit(wave, steps)` for steps 0, 1, 2... until it returns false or nothing is left.
  /// Each tile passes the flood west, south, east and north, in that order, and then
  /// diagonally if `Steps` allows it.
  template <Moves Steps = Moves::four, std::predicate<Wave, int> Visit>
  void spread(Visit visit) {
    const bool bare = bare_;
    constexpr std::size_t ways = Steps == Moves::four ? 4 : 8;
    // Locals, because a byte store could change any member as far as the compiler knows.
    std::uint8_t* const open = &open_[0];
    const auto stride = static_cast<std::ptrdiff_t>(open_.stride());
    std::size_t count = wave_.size();
    std::size_t room = 0;
    Index* wave = wave_.data();
    Index* next = nullptr;

    for (int steps = 0; count != 0 && visit(Wave(wave, count), steps); ++steps) {
      if (ways * count > room) {
        room = larger<std::size_t>(2 * ways * count, 256);
        make_room(wave, room);
        wave = wave_.data();
        next = next_.data();
      }
      Index* end = next;
      if constexpr (Steps == Moves::eight) {
        for (const Index tile : Wave(wave, count)) end = pass_eight(tile, open + tile, stride, end);
      } else if (bare) {
        read_ahead(wave, count, [&](Index at) { end = pass_bare(at, open + at, stride, end); });
      } else {
        if (count == 1 && !follow_corridor(*wave, steps, visit)) break;
        read_ahead(wave, count, [&](Index at) { end += pass_four(at, open + at, stride, end); });
      }
      count = static_cast<std::size_t>(end - next);
      Index* const spent = wave;
      wave = next;
      next = spent;
    }
    wave_.clear();
  }

  /// A 4-way flood for a caller who wants every tile in the order of arrival, and no waves. It goes
  /// on from the `count` tiles of `queue`, which are closed, and appends those that it reaches; the
  /// queue needs room for three more than that. Returns how many tiles the queue then has.
  ///
  /// `visit(tile, place, end)` is called before each tile passes the flood on, to at most four
  /// tiles that will lie from `end`. It returns false to stop.
  template <std::predicate<Index, Index, Index> Visit>
  Index list(Index* queue, Index count, Visit visit) {
    std::uint8_t* const open = &open_[0];
    const auto stride = static_cast<std::ptrdiff_t>(open_.stride());
    std::size_t end = count;
    for (std::size_t place = 0; place != end; ++place) {
      const Index tile = queue[place];
      if (!visit(tile, static_cast<Index>(place), static_cast<Index>(end))) break;
      end += pass_four(tile, open + tile, stride, queue + end);
    }
    return static_cast<Index>(end);
  }

  /// Spreads until it reaches a tile of the window, and returns the steps that it took.
  std::optional<int> steps_to(Point p) {
    std::optional<int> found;
    spread([&, goal = index_of(p)](Wave wave, int steps) {
      for (const Index tile : wave) {
        if (tile == goal) found = steps;
      }
      return !found;
    });
    return found;
  }

  /// One step, for a search that chooses its own waves in place of `spread`. Returns the tiles that
  /// these reach, which last until the next call.
  template <Moves Steps>
  Wave pass_on(Wave from) {
    next_.clear();
    next_.resize((Steps == Moves::four ? 4 : 8) * from.size());
    std::uint8_t* const open = &open_[0];
    const auto stride = static_cast<std::ptrdiff_t>(open_.stride());
    Index* end = next_.data();
    for (const Index at : from) {
      end = Steps == Moves::four ? end + pass_four(at, open + at, stride, end)
                                 : pass_eight(at, open + at, stride, end);
    }
    return {next_.data(), static_cast<std::size_t>(end - next_.data())};
  }

  /// Whether a 4-way flood may still enter this tile.
  [[nodiscard]] bool is_open(Index tile) const noexcept { return open_[tile] != 0; }
  /// Lets the next flood enter this tile. For many short searches it is cheaper than `load`.
  void reopen(Index tile) noexcept { open_[tile] = 1; }
  void reopen(Wave tiles) noexcept { set_open(tiles, 1); }
  /// Opens and closes every tile as it is in a flood of the same window.
  void reopen_as(const Flood& other) noexcept {
    std::memcpy(&open_[0], other.open_.data(), limit());
  }
  /// Keeps every flood out of it.
  void close(Index tile) noexcept { open_[tile] = 0; }
  void close(Wave tiles) noexcept { set_open(tiles, 0); }

  // As in BasicOpenTiles.
  [[nodiscard]] std::size_t count_open() const noexcept { return open_.count(); }
  [[nodiscard]] Index stride() const noexcept { return open_.stride(); }
  [[nodiscard]] Index limit() const noexcept { return open_.limit(); }
  [[nodiscard]] Index index_of(Point p) const noexcept { return open_.index_of(p); }
  [[nodiscard]] Point point_of(Index index) const noexcept { return open_.point_of(index); }

 private:
  void set_open(Wave tiles, std::uint8_t state) noexcept {
    std::uint8_t* const open = &open_[0];
    for (const Index tile : tiles) open[tile] = state;
  }

  /// Calls `pass` with each tile of a wave that has room for one more. A tile is read a turn early,
  /// so that it does not wait for the stores of the one before.
  template <class Pass>
  DELVEKIT_INLINE static void read_ahead(Index* wave, std::size_t count, Pass pass) {
    Index* const last = wave + count;
    *last = 0;
    for (Index ahead = *wave; wave != last;) {
      const Index here = ahead;
      ahead = *++wave;
      pass(here);
    }
  }

  /// Moves a wave of one tile on for as long as it stays one, without a trip through memory at each
  /// step. False if `visit` ended the flood.
  template <class Visit>
  DELVEKIT_INLINE bool follow_corridor(Index& lone, int& steps, Visit& visit) {
    const auto stride = static_cast<std::ptrdiff_t>(open_.stride());
    for (std::uint8_t *const open = &open_[0], *tile = open + lone;;) {
      const std::ptrdiff_t west = tile[-1];
      const std::ptrdiff_t south = tile[stride];
      const std::ptrdiff_t east = tile[1];
      const std::ptrdiff_t north = tile[-stride];
      if (west + south + east + north != 1) return true;
      tile += east - west + (south - north) * stride;
      *tile = 0;
      lone = static_cast<Index>(tile - open);
      if (!visit(Wave(&lone, 1), ++steps)) return false;
    }
  }

  /// Appends the unreached neighbours of a tile at `end`, and returns how many they are.
  std::size_t pass_four(Index here, std::uint8_t* tile, std::ptrdiff_t stride,
                        Index* end) noexcept {
    const std::size_t west = tile[-1];
    const std::size_t south = tile[stride];
    const std::size_t east = tile[1];
    const std::size_t north = tile[-stride];
    tile[-1] = tile[stride] = tile[1] = tile[-stride] = 0;
    // Four are written and only the open ones kept, since branches could not be predicted.
    const Index* const step = steps_to_[west + 2 * south + 4 * (east + 2 * north)].data();
    const std::array reached{here + step[0], here + step[1], here + step[2], here + step[3]};
    std::memcpy(end, &reached, sizeof reached);
    return west + south + east + north;
  }

  /// The same as `pass_four`. With nothing in the way its branches are predicted, and it stores
  /// less.
  static Index* pass_bare(Index here, std::uint8_t* tile, std::ptrdiff_t stride,
                          Index* end) noexcept {
    const auto pass = [&](std::ptrdiff_t step) {
      if (tile[step] == 0) return;
      tile[step] = 0;
      *end++ = here + static_cast<Index>(step);
    };
    pass(-1);
    pass(stride);
    pass(1);
    pass(-stride);
    return end;
  }

  /// Whether sixteen short runs along a diagonal are all open. It decides only the speed.
  [[nodiscard]] bool looks_bare(Rect window) const noexcept {
    if (window.width < 32 || window.height < 32) return false;
    Word all = ones;
    for (std::int64_t i = 0; i < 16; ++i) {
      const Point inset{static_cast<int>(i * (window.width - 10) / 15),
                        static_cast<int>(i * (window.height - 3) / 15)};
      all &= open_.word_at(index_of(window.origin() + Point{1, 1} + inset));
    }
    return all == ones;
  }

  /// Here a reached tile becomes 2 and not 0, since a diagonal may still pass beside it.
  static Index* pass_eight(Index here, std::uint8_t* tile, std::ptrdiff_t stride,
                           Index* end) noexcept {
    const auto pass = [&](std::ptrdiff_t step, unsigned allowed) {
      const unsigned state = tile[step];
      const unsigned reached = state & allowed;
      tile[step] = static_cast<std::uint8_t>(state + reached);
      *end = here + static_cast<Index>(step);
      end += reached;
      return (state + 1) >> 1;
    };
    const unsigned west = pass(-1, 1);
    const unsigned south = pass(stride, 1);
    const unsigned east = pass(1, 1);
    const unsigned north = pass(-stride, 1);
    pass(stride - 1, south & west);
    pass(stride + 1, south & east);
    pass(1 - stride, north & east);
    pass(-1 - stride, north & west);
    return end;
  }

  void list_steps() noexcept {
    const std::array<Index, 4> steps{0U - 1U, stride(), 1, 0U - stride()};
    for (std::size_t side = 0, bit = 1; side < 4; ++side, bit *= 2) {
      for (std::size_t earlier = 0; earlier < bit; ++earlier) {
        steps_to_[bit + earlier] = steps_to_[earlier];
        steps_to_[bit + earlier][count_bits(static_cast<unsigned>(earlier))] = steps[side];
      }
    }
  }

  /// Gives both waves the same, larger size, with the current one in `wave_`.
  void make_room(const Index* wave, std::size_t room) {
    if (wave != wave_.data()) wave_.swap(next_);
    wave_.resize(room);
    next_.clear();
    next_.resize(room);
  }

  /// For each set of open sides, the steps to them.
  std::array<std::array<Index, 4>, 16> steps_to_{};
  bool bare_ = false;
  BasicOpenTiles<Index> open_;
  Buffer<Index> wave_;
  Buffer<Index> next_;
};

}  // namespace delvekit::detail
