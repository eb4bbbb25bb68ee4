// The growing tree: one rule that ranges from winding passages to straight spokes.
//
//     ###############
//     #...#.........#     Keep a list of the carved cells that have an uncarved neighbour. Pick
//     #.###.#########     one, carve to a random such neighbour, and add that to the list.
//     #...#.#.......#
//     #.#.#.#.###.#.#     Time is linear in the cells; scratch is under a byte a tile.
//     #.#.....#...#.#
//     ###############     As Walter Pullen describes it.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/generate.hpp>

#include "detail/square_carver.hpp"

namespace delvekit {

namespace detail {

/// A cell of the list that has an exit: the newest with the chance given, and otherwise the oldest
/// or any. Skipping the spent cells gives the same odds as removing each at once.
template <Carver T>
DELVEKIT_INLINE inline typename T::Ref pick_cell(T cells, CellList& list, Rng& rng, double newest,
                                                 bool oldest) noexcept {
  if (rng.chance(newest)) {
    while (!cells.has_exit(cells.at(list.newest()))) list.take_newest();
    return cells.at(list.newest());
  }
  if (oldest) {
    while (!cells.has_exit(cells.at(list.oldest()))) list.take_oldest();
    return cells.at(list.oldest());
  }
  for (;;) {
    const auto cell = cells.at(list[rng.below(list.size())]);
    if (cells.has_exit(cell)) return cell;
  }
}

template <Carver T>
void grow_tree(T cells, int start, double newest, bool oldest) {
  LocalRng rng(cells.rng());
  CellList list = cells.list(256);
  cells.enter(cells.at(start));
  list.add(start);
  for (auto uncarved = static_cast<std::size_t>(cells.count() - 1); uncarved != 0;) {
    assert(!list.empty());  // some carved cell borders the uncarved ones
    // A batch grows with the list, so that dropping the spent cells after each stays linear.
    std::size_t batch = smaller(list.size() / 4 + 8, uncarved);
    list.make_room(batch);
    for (uncarved -= batch; batch != 0; --batch) {
      const auto from = pick_cell(cells, list, rng, newest, oldest);
      const auto to = cells.carve_any(from, cells.exits(from), rng);
      cells.enter(to);
      list.add(cells.number_of(to));
    }
    drop_spent(list, cells);
  }
}

}  // namespace detail

/// A perfect maze whose texture depends on which cell it grows from next.
struct GrowingTree {
  /// The ways to choose a cell from the list.
  enum class Pick : std::uint8_t {
    newest,  ///< long winding passages, with the odds of Backtracker
    oldest,  ///< straight spokes; every route from the start is as short as can be
    random,  ///< short passages that radiate from the start
    mix,     ///< newest or random, by `newest_share`
  };

  /// Which cell to grow from.
  Pick pick = Pick::mix;
  /// For `Pick::mix`, the chance of picking the newest cell. More gives longer passages.
  double newest_share = 0.75;
  /// The cell to carve from, with odd x and y. Random if not set.
  std::optional<Point> start{};
  /// An entrance and an exit through the border. None by default.
  Openings openings{};

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return detail::maze_requirements("GrowingTree", size, openings, start)
        .that(pick <= Pick::mix, "pick must be newest, oldest, random or mix")
        .chance("newest_share", newest_share)
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const {
    detail::carve_squares(canvas, *this, start);
  }

  /// The same on any topology; see topologies.hpp.
  template <detail::Carver T>
  void carve_cells(T cells, int first) const {
    const double newest = pick == Pick::mix ? newest_share : pick == Pick::newest ? 1 : 0;
    detail::grow_tree(cells, first, newest, pick == Pick::oldest);
  }
};

}  // namespace delvekit
