// Hunt and kill: winding passages like the backtracker's, but with shorter routes between them.
//
//     ###############
//     #.....#.....#.#     Walk to a random uncarved neighbour, carving as you go. When there is
//     #.###.###.###.#     none, hunt for a carved cell that has one, and walk on from there.
//     #...#.....#...#
//     #.#########.#.#     Time is linear in the cells; scratch is under a third of a byte a tile.
//     #...........#.#
//     ###############     As Walter Pullen describes it.
//
// The hunt reads on through the rows from where the walk stopped, and wraps round at the end. One
// that always began at the top would make routes half as long, all hanging from the top row.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/core/detail/words.hpp>
#include <delvekit/generate.hpp>

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

/// A hierarchical bit set, which finds its next member without scanning the cells between. Layer 0
/// has a bit for each cell. Each layer above has a bit for each word below, set unless it is 0.
class CellSet {
 public:
  CellSet(int count, Arena arena) : words_(arena) {
    // Each layer has a spare bit, since `next` may look one place past the last.
    for (int bits = count; bits > 1 || layers_ == 0; ++layers_) {
      assert(layers_ < first_word_.size());
      bits = bits / 64 + 1;
      first_word_[layers_] = static_cast<int>(words_.size());
      words_.resize(first_word_[layers_] + bits);
    }
    words_.fill_bytes(0);
  }

  void insert(int cell) noexcept {
    for (std::size_t layer = 0; layer < layers_; ++layer, cell /= 64) {
      if (std::exchange(word(layer, cell), word(layer, cell) | bit(cell)) != 0) return;
    }
  }

  void erase(int cell) noexcept {
    for (std::size_t layer = 0; layer < layers_; ++layer, cell /= 64) {
      word(layer, cell) &= ~bit(cell);
      if (word(layer, cell) != 0) return;
    }
  }

  /// The first member from `cell` on, or else the first of all. The set must not be empty.
  int next(int cell) noexcept {
    std::size_t layer = 0;
    for (; layer < layers_; ++layer, cell = cell / 64 + 1) {
      if (const Word rest = word(layer, cell) >> (cell & 63); rest != 0) {
        cell += std::countr_zero(rest);
        break;
      }
    }
    if (layer == layers_) cell = 0;
    while (layer-- != 0) cell = cell * 64 + std::countr_zero(word(layer, cell * 64));
    return cell;
  }

 private:
  static Word bit(int index) noexcept { return Word{1} << (index & 63); }
  Word& word(std::size_t layer, int index) noexcept {
    return words_[first_word_[layer] + (index >> 6)];
  }

  Buffer<Word> words_;
  std::array<int, 5> first_word_{};
  std::size_t layers_ = 0;
};

template <AnyCanvas C>
void hunt_and_kill(C& canvas, Lattice<C>& lattice, int start) {
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const std::ptrdiff_t columns = lattice.columns();
  const Steps steps = lattice.steps();
  // Where the hunt looks: carved cells, until it finds that they have no uncarved neighbour.
  CellSet carved(lattice.count(), canvas.arena());

  int cell = start;
  for (int uncarved = lattice.count() - 1; uncarved != 0; --uncarved) {
    unsigned ways = cells[cell];  // it has no passage yet
    claim(cells + cell, columns);
    carved.insert(cell);
    while (ways == 0) {
      carved.erase(cell);
      cell = carved.next(cell);
      ways = cells[cell] & all_ways;
    }
    const Direction direction = random_way(rng, ways);
    cells[cell] |= passage(direction);
    lattice.show(cell, direction);
    cell += static_cast<int>(steps[direction]);
  }
  canvas.rng() = rng;
}

}  // namespace detail

/// A perfect maze of long winding passages, with a dead end in about ten cells.
struct HuntAndKill {
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("HuntAndKill", size, openings, start).problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::Lattice<C> lattice(canvas);
    detail::hunt_and_kill(canvas, lattice, lattice.begin(start));
    lattice.finish(openings);
  }
};

}  // namespace delvekit
