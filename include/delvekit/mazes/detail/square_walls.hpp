// The randomly weighted walls of Kruskal's maze, on a grid's lattice.
#pragma once

#include <array>
#include <cstdint>

#include <delvekit/core/detail/sort.hpp>

#include "components.hpp"
#include "square_carver.hpp"

namespace delvekit::detail {

/// A wall's place is twice the number of a cell for the wall to its east, and one more for that to
/// its south.
template <AnyCanvas C>
class SquareWalls {
 public:
  using Number = Components::Number;
  using Wall = Components::Wall;

  explicit SquareWalls(Lattice<C>& lattice)
      : lattice_(lattice),
        columns_(static_cast<Number>(lattice.columns())),
        cells_(static_cast<Number>(lattice.count())),
        weights_(cells_ + columns_, lattice.canvas().arena()) {
    draw_weights(lattice.canvas().rng());
  }

  /// Lists the walls. It plays the first round too, which on rows of cells needs no list.
  void list_in(Components& components) {
    if (cells_ == 1) return;
    open_lightest_of_cells(components.parents());
    components.merge();
    list_walls(components.parents(), components.walls());
  }

  /// A function that opens the wall at a place.
  [[nodiscard]] auto opener() const noexcept {
    return
        [cells = lattice_.cells()](Number place) { cells[place / 2] |= passage(side_of(place)); };
  }

  /// A watcher sees the walls open in Kruskal's order, and not in rounds.
  void show([[maybe_unused]] Buffer<Wall>& spare) {
    if constexpr (C::watched) {
      for (Number place = 0; place < 2 * cells_; ++place) {
        const Direction side = side_of(place);
        const Cell* const cell = lattice_.cells() + place / 2;
        const Cell beyond = cell[lattice_.step(side)];
        if (((*cell & passage(side)) | (beyond & passage(opposite(side)))) == 0) continue;
        const Weights two = weights()[place / 2];
        spare.push_back({side == Direction::east ? two.east : two.south, place, 0, 0});
      }
      sort_by(spare, [](const Wall& wall) { return wall.weight; });
      for (const Wall& wall : spare) {
        lattice_.show(static_cast<int>(wall.place / 2), side_of(wall.place));
      }
    }
  }

 private:
  static constexpr Number never = ~Number{0};

  /// The weights of a cell's walls; `never` for the border. Ties go to the first in reading order.
  struct Weights {
    Number east, south;
  };

  static Direction side_of(Number place) noexcept { return static_cast<Direction>(1 + place % 2); }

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
  void open_lightest_of_cells(Number* parents) noexcept {
    constexpr std::array sides{passage(Direction::north), passage(Direction::west),
                               passage(Direction::east), passage(Direction::south)};
    const std::array<Number, 4> steps{0 - columns_, 0 - Number{1}, 1, columns_};
    const auto key = [](std::uint64_t weight, unsigned side) { return 4 * weight + side; };
    Cell* const cells = lattice_.cells();
    const Weights* above = weights_.data();
    const Weights* own = weights();
    for (Number cell = 0, count = cells_; cell < count; ++cell, ++above, ++own) {
      const std::uint64_t first = smaller(smaller(key(above->south, 0), key(own[-1].east, 1)),
                                          smaller(key(own->east, 2), key(own->south, 3)));
      cells[cell] = sides[first & 3];
      parents[cell] = cell + steps[first & 3];
    }
  }

  /// Lists the walls between different components after the first round.
  void list_walls(const Number* components, Buffer<Wall>& walls) {
    walls.resize(2 * cells_);
    const Weights* const own = weights();
    Wall* next = walls.data();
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
    walls.resize(next - walls.data());
  }

  Lattice<C>& lattice_;
  Number columns_;
  Number cells_;
  Buffer<Weights> weights_;
};

template <AnyCanvas C>
SquareWalls<C> weighted_walls(SquareCarver<C> cells) {
  return SquareWalls<C>(cells.lattice());
}

}  // namespace delvekit::detail
