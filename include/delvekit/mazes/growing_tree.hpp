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

#include "detail/lattice.hpp"

namespace delvekit {

namespace detail {

/// The carved cells, oldest first. A cell is *spent* once it has no uncarved neighbour. Picks skip
/// spent cells, which are removed in batches; the odds are as if they were removed at once.
struct GrowingList {
  const Cell* cells;
  std::int32_t* first;
  std::int32_t* end;

  [[nodiscard]] bool is_spent(std::int32_t cell) const noexcept {
    return (cells[cell] & all_ways) == 0;
  }
  std::int32_t newest() noexcept {
    while (is_spent(end[-1])) --end;
    return end[-1];
  }
  std::int32_t oldest() noexcept {
    while (is_spent(*first)) ++first;
    return *first;
  }
  std::int32_t any(Rng& rng) const noexcept {
    for (;;) {
      const std::int32_t cell = first[rng.below(end - first)];
      if (!is_spent(cell)) return cell;
    }
  }
};

/// Each cell grows from the newest with the chance given, and otherwise from the oldest or any.
template <AnyCanvas C>
void grow_tree(C& canvas, Lattice<C>& lattice, int start, double newest, bool oldest) {
  Rng rng = canvas.rng();
  Cell* const cells = lattice.cells();
  const std::ptrdiff_t columns = lattice.columns();
  const Steps steps = lattice.steps();
  Buffer<std::int32_t> storage(256, canvas.arena());
  storage[0] = start;
  claim(cells + start, columns);

  std::size_t size = 1;
  for (auto uncarved = static_cast<std::size_t>(lattice.count() - 1); uncarved != 0;) {
    assert(size != 0);  // some carved cell borders the uncarved ones
    // The batch grows with the list, so that sweeping out spent cells stays linear overall.
    std::size_t batch = smaller(size / 4 + 8, uncarved);
    uncarved -= batch;
    storage.resize(size + batch);
    GrowingList list{cells, storage.data(), storage.data() + size};
    for (; batch != 0; --batch) {
      const std::int32_t from = rng.chance(newest) ? list.newest()
                                : oldest           ? list.oldest()
                                                   : list.any(rng);
      const Direction direction = random_way(rng, cells[from] & all_ways);
      const std::ptrdiff_t to = from + steps[direction];
      cells[from] |= passage(direction);
      claim(cells + to, columns);
      *list.end++ = static_cast<std::int32_t>(to);
      lattice.show(from, direction);
    }
    size = drop_spent(storage.data(), static_cast<std::size_t>(list.end - storage.data()), cells);
  }
  canvas.rng() = rng;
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
    detail::Lattice<C> lattice(canvas);
    const double newest = pick == Pick::mix ? newest_share : pick == Pick::newest ? 1 : 0;
    detail::grow_tree(canvas, lattice, lattice.begin(start), newest, pick == Pick::oldest);
    lattice.finish(openings);
  }
};

}  // namespace delvekit
