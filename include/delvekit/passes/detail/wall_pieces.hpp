// Whether there is a way round a tile, told from the walls beside it and with no search.
//
//     #########
//     #...#...#     There is no way round `a`, since the walls on its two sides are one piece. The
//     #.#b#.#.#     wall west of `b` is an island, so one can walk round it.
//     #...a...#
//     #########
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include <delvekit/query/detail/runs.hpp>
#include <delvekit/query/structure_of.hpp>

#include "tile_bits.hpp"

namespace delvekit::detail {

/// The solid tiles of a level, in pieces that touch by a side or a corner.
class WallPieces {
 public:
  /// `reached` is how many tiles one region of the level has.
  WallPieces(const Canvas& canvas, std::int64_t reached)
      : open_(bits_of<walkable>(canvas)), pieces_(canvas.arena()), is_outer_(canvas.arena()) {
    std::int64_t euler = 0;
    for (int y = 0; y < canvas.height(); ++y) {
      for (std::ptrdiff_t word = 0; word < open_.words(); ++word) {
        reached -= count_ones(open_.row(y)[word]);
        euler += euler_number(open_.row(y) + word, open_.row(y - 1) + word);
      }
    }
    has_islands_ = reached != 0 || euler != 1;
    if (has_islands_) label(canvas.arena());
  }

  /// If not, the walls are all one piece.
  [[nodiscard]] bool has_islands() const noexcept { return has_islands_; }

  /// Calls `visit(point)` for each tile of a *passage*: it is open on just two sides, and is no
  /// corner of open ground.
  template <std::invocable<Point> Visit>
  void for_each_passage(Visit visit) const {
    for (Point first; first.y < open_.size().height; ++first.y) {
      for (std::ptrdiff_t word = 0; word < open_.words(); ++word) {
        first.x = static_cast<int>(64 * word);
        for (Word left = passages(first); left != 0; left &= left - 1)
          visit(first + Point{std::countr_zero(left), 0});
      }
    }
  }

  /// Whether every walk between two open neighbours of `p` crosses it. That is so if one piece of
  /// wall lies between them both ways round.
  [[nodiscard]] bool parts(Point p, std::size_t side, std::size_t other_side) const noexcept {
    std::array<int, 4> met{};
    std::size_t count = 0;
    bool is_past = false;
    bool was_open = true;
    for (std::size_t turn = 1; turn < ring.size(); ++turn) {
      const std::size_t place = (2 * side + turn) % ring.size();
      const Point at = p + ring[place];
      const bool is_open = open_.size().contains(at) && open_.is_open(at);
      is_past = is_past || place == 2 * other_side;
      if (std::exchange(was_open, is_open) && !is_open) {
        const int piece = piece_at(at);
        if (!is_past) met[count++] = piece;
        for (std::size_t i = 0; is_past && i < count; ++i) {
          if (met[i] == piece) return true;
        }
      }
    }
    return false;
  }

 private:
  /// Clockwise from the north.
  static constexpr std::array<Point, 8> ring{
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  /// The piece that all beyond the grid belongs to.
  static constexpr int outer = Runs::none;

  [[nodiscard]] Word passages(Point first) const noexcept {
    const Word north = open_at_step(open_, first, {0, -1});
    const Word east = open_at_step(open_, first, {1, 0});
    const Word south = open_at_step(open_, first, {0, 1});
    const Word west = open_at_step(open_, first, {-1, 0});
    const Word straight = (north & south & ~(east | west)) | (east & west & ~(north | south));
    const Word corner = (north & east & open_at_step(open_, first, {1, -1})) |
                        (north & west & open_at_step(open_, first, {-1, -1})) |
                        (south & east & open_at_step(open_, first, {1, 1})) |
                        (south & west & open_at_step(open_, first, {-1, 1}));
    return open_.word(first) & (straight | ((north ^ south) & (east ^ west) & ~corner));
  }

  void label(Arena arena) {
    BitRows solid(open_.size(), arena);
    solid.assign([&](Point first) { return ~open_.word(first); });
    pieces_ = Runs(solid, arena, Touching::by_sides_or_corners);
    is_outer_.resize(pieces_.count());
    is_outer_.fill_bytes(0);
    const auto [width, height] = open_.size();
    for (const int y : {0, height - 1}) {
      for (const Run& run : pieces_.row(y)) is_outer_[run.region] = true;
    }
    for (int y = 0; y < height; ++y) {
      const Slice<const Run> row = pieces_.row(y);
      if (row.empty()) continue;
      is_outer_[row.front().region] |= row.front().x == 0;
      is_outer_[row.back().region] |= row.back().end == width;
    }
  }

  [[nodiscard]] int piece_at(Point p) const noexcept {
    const int piece = pieces_.at(p);
    return piece == Runs::none || is_outer_[piece] ? outer : piece;
  }

  BitRows open_;
  /// Empty unless there are islands.
  Runs pieces_;
  Buffer<bool> is_outer_;
  bool has_islands_ = false;
};

}  // namespace delvekit::detail
