// Whether there is a way round a tile, told from the walls beside it and with no search.
//
//     #########
//     #...#...#     There is no way round `a`, since the walls on its two sides are one piece. The
//     #.#b#.#.#     wall west of `b` is an island, so one can walk round it.
//     #...a...#
//     #########
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/query/detail/runs.hpp>
#include <delvekit/query/structure_of.hpp>

#include "tile_bits.hpp"

namespace delvekit::detail {

/// The solid tiles of a level, in pieces that touch by a side or a corner.
class WallPieces {
 public:
  /// `reached` is how many tiles one region of the level has.
  WallPieces(const Canvas& canvas, std::int64_t reached)
      : open_(bits_of<walkable>(canvas)),
        passages_(canvas.size(), canvas.arena()),
        pieces_(canvas.arena()),
        is_outer_(canvas.arena()) {
    std::int64_t euler = 0;
    for (int y = 0; y < canvas.height(); ++y) {
      for (std::ptrdiff_t word = 0; word < open_.words(); ++word) {
        reached -= count_ones(open_.row(y)[word]);
        euler += euler_number(open_.row(y) + word, open_.row(y - 1) + word);
      }
    }
    passages_.assign([this](Point first) { return find_passages(first); });
    // A lone region with an Euler number of 1 surrounds no wall.
    has_islands_ = reached != 0 || euler != 1;
    if (has_islands_) label(canvas.arena());
  }

  /// Whether this tile is open on just two sides, and is no corner of open ground.
  [[nodiscard]] bool is_passage(Point p) const noexcept { return passages_.is_open(p); }

  /// Calls `visit(point)` for each tile of a passage that touches an open tile of none.
  template <std::invocable<Point> Visit>
  void for_each_mouth(Visit visit) const {
    BitRows ground(open_.size(), is_outer_.arena());
    ground.assign([this](Point first) { return open_.word(first) & ~passages_.word(first); });
    BitRows mouths(open_.size(), is_outer_.arena());
    mouths.assign([&](Point first) { return passages_.word(first) & beside_open(ground, first); });
    mouths.for_each_open(visit);
  }

  /// Whether there is no way round this tile of a passage. It is `parts`, without the branches.
  [[nodiscard]] bool is_only_way(Point p) const noexcept {
    if (!has_islands_) return true;
    const int north = open_.is_open(p - Point{0, 1}) ? 1 : 0;
    const int east = open_.is_open(p + Point{1, 0}) ? 1 : 0;
    const int south = open_.is_open(p + Point{0, 1}) ? 1 : 0;
    const int west = open_.is_open(p - Point{1, 0}) ? 1 : 0;
    // To the inside of a bend and away from it, or to both sides of a straight.
    const Point aside{east - west + (north & south), south - north + (east & west)};
    return piece_at(p + aside) == piece_at(p - Point{aside.x, aside.x != 0 ? 0 : aside.y});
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

  [[nodiscard]] Word find_passages(Point first) const noexcept {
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
    solid.assign([this](Point first) { return ~open_.word(first); });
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
  BitRows passages_;
  /// Empty unless there are islands.
  Runs pieces_;
  Buffer<bool> is_outer_;
  bool has_islands_ = false;
};

}  // namespace delvekit::detail
