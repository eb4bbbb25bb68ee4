// Kruskal's maze: an even texture with no centre and no grain, and dead ends in 30 cells of 100.
//
//     ###############
//     #.....#.......#     Go through the walls in random order. Open each one that parts two
//     #.###.#.###.###     cells with no route between them yet.
//     #...#.#.#...#.#
//     #.#.#.#.#.###.#     Time is linear in the cells; scratch is 13 bytes a tile.
//     #.#.#...#.....#
//     ###############     Joseph Kruskal's minimum spanning tree, 1956.
// Visiting walls in random order misses the cache every time. So each wall gets a random weight,
// and Borůvka's algorithm finds the same minimum spanning tree while reading them in sequence. In
// each round, every connected component opens its lightest wall, and those that are joined merge.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/sort.hpp>
#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {
namespace detail {

/// The connected components of a maze as they merge. Comparisons of random weights cannot be
/// predicted, so they select by arithmetic instead of branching.
template <AnyCanvas C>
class Boruvka {
 public:
  Boruvka(C& canvas, Lattice<C>& lattice)
      : lattice_(lattice),
        columns_(static_cast<Number>(lattice.columns())),
        cells_(static_cast<Number>(lattice.count())),
        weights_(cells_ + columns_, canvas.arena()),
        parents_(cells_, canvas.arena()),
        lightest_(cells_, canvas.arena()),
        walls_(2 * cells_, canvas.arena()) {
    draw_weights(canvas.rng());
  }

  void join_all() {
    if (cells_ == 1) return;
    open_lightest_of_cells();
    merge();
    for (list_walls(); !walls_.empty(); drop_inner_walls()) {
      open_lightest_of_components();
      merge();
    }
    assert(lightest_.size() == 1);  // one component is left
    if constexpr (C::watched) show_by_weight();
  }

 private:
  using Number = std::uint32_t;
  static constexpr Number never = ~Number{0};

  /// The weights of a cell's walls; `never` for the border. Ties go to the first in reading order.
  struct Weights {
    Number east, south;
  };

  struct Wall {
    Number weight;
    /// Twice the number of a cell for the wall to its east, and one more for that to its south.
    Number place;
    /// The components on its two sides.
    Number a, b;

    [[nodiscard]] Direction side() const noexcept { return static_cast<Direction>(1 + place % 2); }
  };

  /// By cell. A row of padding lies before them.
  [[nodiscard]] Weights* weights() noexcept { return weights_.data() + columns_; }

  void draw_weights(Rng& engine) noexcept {
    Rng rng = engine;
    for (Weights& two : Slice(weights(), cells_)) {
      const std::uint64_t bits = rng() & 0x7FFFFFFF7FFFFFFF;
      two = {static_cast<Number>(bits), static_cast<Number>(bits >> 32)};
    }
    engine = rng;
    for (Number x = 0; x < columns_; ++x) weights_[x].south = weights_[cells_ + x].south = never;
    for (Number end = columns_; end <= weights_.size(); end += columns_)
      weights_[end - 1].east = never;
  }

  /// The first round: each cell opens its lightest wall, and the cell behind it is its parent.
  void open_lightest_of_cells() noexcept {
    constexpr std::array sides{passage(Direction::north), passage(Direction::west),
                               passage(Direction::east), passage(Direction::south)};
    const std::array<Number, 4> steps{0 - columns_, 0 - Number{1}, 1, columns_};
    const auto key = [](std::uint64_t weight, unsigned side) { return 4 * weight + side; };
    Cell* const cells = lattice_.cells();
    Number* const parents = parents_.data();
    const Weights* above = weights_.data();
    const Weights* own = weights();
    for (Number cell = 0, count = cells_; cell < count; ++cell, ++above, ++own) {
      const std::uint64_t first = smaller(smaller(key(above->south, 0), key(own[-1].east, 1)),
                                          smaller(key(own->east, 2), key(own->south, 3)));
      cells[cell] = sides[first & 3];
      parents[cell] = cell + steps[first & 3];
    }
  }

  /// A later round: the same for each component, from the list of walls.
  void open_lightest_of_components() {
    lightest_.fill_bytes(0xFF);
    std::uint64_t* const lightest = lightest_.data();
    std::uint64_t index = 0;
    for (const Wall wall : walls_) {
      const std::uint64_t key = std::uint64_t{wall.weight} << 32 | index++;
      lightest[wall.a] = smaller(lightest[wall.a], key);
      lightest[wall.b] = smaller(lightest[wall.b], key);
    }
    Cell* const cells = lattice_.cells();
    const Wall* const walls = walls_.data();
    Number component = 0;
    parents_.resize(lightest_.size());
    for (Number& parent : parents_) {
      const Wall wall = walls[static_cast<Number>(lightest[component])];
      cells[wall.place / 2] |= passage(wall.side());
      parent = wall.a ^ wall.b ^ component++;  // whichever side is not this one
    }
  }

  /// Numbers the merged components from 0, and replaces each old one's parent with its new number.
  void merge() {
    Number* const parents = parents_.data();
    std::uint64_t* const numbers = lightest_.data();  // reused until the next round
    Number merged = 0;
    // Each chain of parents ends in a pair that chose the same wall. Its first becomes the root.
    for (Number component = 0, count = static_cast<Number>(parents_.size()); component < count;
         ++component) {
      const Number parent = parents[component];
      const Number is_root = parents[parent] == component ? 1 : 0;
      parents[component] = parent + is_root * (component - parent);
      numbers[component] = merged;
      merged += is_root;
    }
    for (Number& parent : parents_) {
      parent = parents[parents[parent]];  // nearly always reaches the root
      while (parents[parent] != parent) parent = parents[parent];
    }
    for (Number& parent : parents_) parent = static_cast<Number>(numbers[parent]);
    assert(merged >= 1 && merged <= parents_.size() / 2);  // each joined at least one other
    lightest_.resize(merged);
  }

  /// Lists the walls between different components after the first round.
  void list_walls() {
    const Weights* const own = weights();
    const Number* const components = parents_.data();
    Wall* next = walls_.data();
    Number cell = 0;
    const auto add = [&](Number weight, Number place, Number other_cell) {
      const Number a = components[cell];
      const Number b = components[other_cell];
      *next = {weight, place, a, b};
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

  /// Renumbers the sides of each wall after a merge, and drops those now inside one component.
  void drop_inner_walls() {
    const Number* const components = parents_.data();
    Wall* kept = walls_.data();
    for (const Wall& wall : walls_) {
      const Number a = components[wall.a];
      const Number b = components[wall.b];
      *kept = wall;
      kept->a = a;
      kept->b = b;
      kept += a != b ? 1 : 0;
    }
    walls_.resize(kept - walls_.data());
  }

  /// A watcher sees the walls open in Kruskal's order, and not in rounds.
  void show_by_weight() {
    const Cell* const cells = lattice_.cells();
    for (Number place = 0; place < 2 * cells_; ++place) {
      const Wall wall{place % 2 == 0 ? weights()[place / 2].east : weights()[place / 2].south,
                      place, 0, 0};
      const Cell* const cell = cells + place / 2;
      const Cell beyond = cell[lattice_.step(wall.side())];
      if (((*cell & passage(wall.side())) | (beyond & passage(opposite(wall.side())))) != 0) {
        walls_.push_back(wall);
      }
    }
    sort_by(walls_, [](const Wall& wall) { return wall.weight; });
    for (const Wall& wall : walls_) lattice_.show(static_cast<int>(wall.place / 2), wall.side());
  }

  Lattice<C>& lattice_;
  Number columns_;
  Number cells_;
  Buffer<Weights> weights_;
  /// For each component, the one behind its lightest wall.
  Buffer<Number> parents_;
  /// For each component, its lightest wall: the weight in the high half, the index in the low.
  Buffer<std::uint64_t> lightest_;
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
    detail::Boruvka<C>(canvas, lattice).join_all();
    lattice.finish(openings);
  }
};

}  // namespace delvekit
