// Kruskal's maze: an even texture with no centre and no grain, and dead ends in 30 cells of 100.
//
//     ###############
//     #.....#.......#     Go through the walls in random order. Open each one that parts two
//     #.###.#.###.###     cells with no route between them yet.
//     #...#.#.#...#.#
//     #.#.#.#.#.###.#     Time is linear in the cells; scratch is 13 bytes a tile.
//     #.#.#...#.....#
//     ###############     Joseph Kruskal's minimum spanning tree, 1956.
//
// To visit walls in random order misses the cache every time. But of the walls round any piece of
// the maze, the first in that order is sure to open. So each round reads the walls as they lie,
// opens those and merges the pieces, as Borůvka did. The maze is the same.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/sort.hpp>
#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {
namespace detail {

/// The pieces of a maze as they merge. None of its comparisons could be predicted, so none is a
/// branch.
template <AnyCanvas C>
class Pieces {
 public:
  Pieces(C& canvas, Lattice<C>& lattice)
      : lattice_(lattice),
        columns_(static_cast<Number>(lattice.columns())),
        cells_(static_cast<Number>(lattice.count())),
        turns_(cells_ + columns_, canvas.arena()),
        leaders_(cells_, canvas.arena()),
        firsts_(cells_, canvas.arena()),
        walls_(2 * cells_, canvas.arena()) {
    draw_turns(canvas.rng());
  }

  void join_all() {
    if (cells_ == 1) return;
    open_round_cells();
    merge();
    for (list_walls(); !walls_.empty(); drop_inner_walls()) {
      open_round_pieces();
      merge();
    }
    if constexpr (C::watched) show_in_turn();
  }

 private:
  using Number = std::uint32_t;
  static constexpr Number never = ~Number{0};

  /// When two walls of a cell come up. Equal turns go in reading order.
  struct Turns {
    Number east, south;
  };

  struct Wall {
    Number turn;
    /// Twice the number of a cell for the wall to its east, and one more for that to its south.
    Number place;
    /// The pieces on its two sides.
    Number a, b;

    [[nodiscard]] Direction side() const noexcept { return static_cast<Direction>(1 + place % 2); }
  };

  /// By cell. A spare row lies before them.
  [[nodiscard]] Turns* turns() noexcept { return turns_.data() + columns_; }

  void draw_turns(Rng& engine) noexcept {
    Rng rng = engine;
    for (Turns& two : Slice(turns(), cells_)) {
      const std::uint64_t bits = rng() & 0x7FFFFFFF7FFFFFFF;
      two = {static_cast<Number>(bits), static_cast<Number>(bits >> 32)};
    }
    engine = rng;
    for (Number x = 0; x < columns_; ++x) turns_[x].south = turns_[cells_ + x].south = never;
    for (Number end = columns_; end <= turns_.size(); end += columns_) turns_[end - 1].east = never;
  }

  /// Each cell opens its first wall, and follows the cell behind it.
  void open_round_cells() noexcept {
    constexpr std::array sides{passage(Direction::north), passage(Direction::west),
                               passage(Direction::east), passage(Direction::south)};
    const std::array<Number, 4> steps{0 - columns_, 0 - Number{1}, 1, columns_};
    const auto key = [](std::uint64_t turn, unsigned side) { return 4 * turn + side; };
    Cell* const cells = lattice_.cells();
    Number* const leaders = leaders_.data();
    const Turns* above = turns_.data();
    const Turns* own = turns();
    for (Number cell = 0, count = cells_; cell < count; ++cell, ++above, ++own) {
      const std::uint64_t first = smaller(smaller(key(above->south, 0), key(own[-1].east, 1)),
                                          smaller(key(own->east, 2), key(own->south, 3)));
      cells[cell] = sides[first & 3];
      leaders[cell] = cell + steps[first & 3];
    }
  }

  /// The same for pieces, whose walls are in the list.
  void open_round_pieces() {
    firsts_.fill_bytes(0xFF);
    std::uint64_t* const firsts = firsts_.data();
    std::uint64_t index = 0;
    for (const Wall wall : walls_) {
      const std::uint64_t key = std::uint64_t{wall.turn} << 32 | index++;
      firsts[wall.a] = smaller(firsts[wall.a], key);
      firsts[wall.b] = smaller(firsts[wall.b], key);
    }
    Cell* const cells = lattice_.cells();
    const Wall* const walls = walls_.data();
    Number piece = 0;
    leaders_.resize(firsts_.size());
    for (Number& leader : leaders_) {
      const Wall wall = walls[static_cast<Number>(firsts[piece])];
      cells[wall.place / 2] |= passage(wall.side());
      leader = wall.a ^ wall.b ^ piece++;
    }
  }

  /// Replaces each piece's leader with the number of the merged piece that it is part of.
  void merge() {
    Number* const leaders = leaders_.data();
    std::uint64_t* const numbers = firsts_.data();  // they have served
    Number merged = 0;
    // Each chain ends in two that follow each other. The first of them becomes its own leader.
    for (Number piece = 0, count = static_cast<Number>(leaders_.size()); piece < count; ++piece) {
      const Number leader = leaders[piece];
      const Number leads = leaders[leader] == piece ? 1 : 0;
      leaders[piece] = leader + leads * (piece - leader);
      numbers[piece] = merged;
      merged += leads;
    }
    for (Number& leader : leaders_) {
      leader = leaders[leaders[leader]];  // nearly always far enough
      while (leaders[leader] != leader) leader = leaders[leader];
    }
    for (Number& leader : leaders_) leader = static_cast<Number>(numbers[leader]);
    firsts_.resize(merged);
  }

  /// Lists the walls that part two pieces after the first round.
  void list_walls() {
    const Turns* const own = turns();
    const Number* const pieces = leaders_.data();
    Wall* next = walls_.data();
    Number cell = 0;
    const auto add = [&](Number turn, Number place, Number other_cell) {
      const Number a = pieces[cell];
      const Number b = pieces[other_cell];
      *next = {turn, place, a, b};
      next += a != b ? 1 : 0;
    };
    for (; cell < cells_; ++cell) {
      const Number down = cell + columns_ < cells_ ? columns_ : 0;
      for (const Number last = cell + columns_ - 1; cell < last; ++cell) {
        add(own[cell].east, 2 * cell, cell + 1);
        add(own[cell].south, 2 * cell + 1, cell + down);
      }
      add(own[cell].south, 2 * cell + 1, cell + down);
    }
    walls_.resize(next - walls_.data());
  }

  void drop_inner_walls() {
    const Number* const pieces = leaders_.data();
    Wall* kept = walls_.data();
    for (const Wall& wall : walls_) {
      const Number a = pieces[wall.a];
      const Number b = pieces[wall.b];
      *kept = wall;
      kept->a = a;
      kept->b = b;
      kept += a != b ? 1 : 0;
    }
    walls_.resize(kept - walls_.data());
  }

  /// A watcher sees the walls open in Kruskal's order, and not in rounds.
  void show_in_turn() {
    const Cell* const cells = lattice_.cells();
    for (Number place = 0; place < 2 * cells_; ++place) {
      const Wall wall{place % 2 == 0 ? turns()[place / 2].east : turns()[place / 2].south, place, 0,
                      0};
      const Cell* const cell = cells + place / 2;
      const Cell beyond = cell[lattice_.step(wall.side())];
      if (((*cell & passage(wall.side())) | (beyond & passage(opposite(wall.side())))) != 0) {
        walls_.push_back(wall);
      }
    }
    sort_by(walls_, [](const Wall& wall) { return wall.turn; });
    for (const Wall& wall : walls_) lattice_.show(static_cast<int>(wall.place / 2), wall.side());
  }

  Lattice<C>& lattice_;
  Number columns_;
  Number cells_;
  Buffer<Turns> turns_;
  /// For each piece, the one behind its first wall.
  Buffer<Number> leaders_;
  /// For each piece, the turn of its first wall, and under that the wall's index.
  Buffer<std::uint64_t> firsts_;
  Buffer<Wall> walls_;
};

}  // namespace detail

/// A perfect maze that looks the same all over, with many short dead ends.
struct Kruskal {
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("Kruskal", size, openings).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    lattice.begin();
    detail::Pieces<C>(canvas, lattice).join_all();
    lattice.finish(openings);
  }
};

}  // namespace delvekit
