// The carving operations on lists of neighbours. square_carver.hpp says what each must do.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/mazes/detail/carver.hpp>
#include <delvekit/mazes/detail/components.hpp>

#include "adjacency.hpp"
#include "cell_map.hpp"

namespace delvekit::detail {

/// What a GraphCarver works on.
struct GraphWork {
  /// Passages may be carved along the lists of `allowed`.
  GraphWork(const CellMap& cells, const Adjacency& allowed, Adjacency& carved, Rng& engine)
      : map(cells),
        neighbours(allowed),
        passages(carved),
        rng(engine),
        states(cells.count(), cells.arena()),
        exits(cells.arena()),
        scratch(cells.arena()) {
    const Adjacency::ConstView lists = allowed.view();
    int cell = 0;
    int most = 0;
    for (int& state : states) {
      state = static_cast<int>(lists[cell++].size());
      most = larger(most, state);
    }
    most_neighbours = most;
    exits.resize(most + 1);
  }

  const CellMap& map;
  const Adjacency& neighbours;
  Adjacency& passages;
  Rng& rng;
  /// Each cell's number of exits, or Wilson's arrow. The sign bit is set once it is carved.
  Buffer<int> states;
  /// The exits that were last asked for.
  Buffer<int> exits;
  Buffer<CellList::Item> scratch;
  int most_neighbours = 0;
};

class GraphCarver {
 public:
  /// Valid until the next call of `enter` or `exits`.
  struct Exits {
    const int* cells;
    std::uint32_t count;

    [[nodiscard]] DELVEKIT_INLINE bool empty() const noexcept { return count == 0; }
    [[nodiscard]] DELVEKIT_INLINE bool several() const noexcept { return count > 1; }
  };

  struct Move {
    CellIndex to;
    CellIndex from = -1;
  };
  using Step = Move;

  /// A roll is a fraction of 2^32.
  struct Dice {
    DELVEKIT_INLINE static std::uint64_t roll(Rng& rng) noexcept { return rng() >> 32; }
  };

  explicit GraphCarver(GraphWork& work) noexcept
      : work_(&work),
        neighbours_(work.neighbours.view()),
        passages_(work.passages.view()),
        states_(work.states.data()),
        exits_(work.exits.data()) {}

  [[nodiscard]] DELVEKIT_INLINE GraphWork& work() const noexcept { return *work_; }
  [[nodiscard]] DELVEKIT_INLINE int count() const noexcept { return work_->map.count(); }
  [[nodiscard]] DELVEKIT_INLINE Rng& rng() const noexcept { return work_->rng; }
  [[nodiscard]] DELVEKIT_INLINE Arena arena() const noexcept { return work_->map.arena(); }
  [[nodiscard]] DELVEKIT_INLINE CellList list(std::size_t room) const {
    return {work_->scratch, room};
  }

  // Carving out of a carved cell. Whether a neighbour is carved cannot be predicted, so each is
  // written to the list of exits, and only the uncarved ones are kept.

  DELVEKIT_INLINE Exits enter(CellIndex cell) const noexcept {
    states_[cell] |= carved;
    std::uint32_t count = 0;
    for (const int next : neighbours_[cell]) {
      exits_[count] = next;
      count += states_[next]-- >= 0 ? 1U : 0U;
    }
    return {exits_, count};
  }
  [[nodiscard]] DELVEKIT_INLINE Exits exits(CellIndex cell) const noexcept {
    return has_exit(cell) ? neighbours_that_are(false, cell) : Exits{exits_, 0};
  }
  [[nodiscard]] DELVEKIT_INLINE bool has_exit(CellIndex cell) const noexcept {
    return states_[cell] != carved;
  }

  DELVEKIT_INLINE CellIndex carve_any(CellIndex cell, Exits exits, Rng& rng) const noexcept {
    const CellIndex next = exits.cells[rng.below(exits.count)];
    passages_.join(cell, next);
    return next;
  }

  DELVEKIT_INLINE Move carve_by(std::uint64_t roll, CellIndex cell, Exits exits) const noexcept {
    const CellIndex next = exits.cells[roll * exits.count >> 32];
    passages_.join(cell, next);
    return {next, cell};
  }
  [[nodiscard]] DELVEKIT_INLINE static Dice dice() noexcept { return {}; }

  [[nodiscard]] Exits straight_on(bool wanted, Move move, Exits exits) const noexcept {
    if (!wanted || move.from < 0) return exits;
    const int ahead =
        work_->map.straight_on(static_cast<int>(move.from), static_cast<int>(move.to));
    for (const int& next : Slice(exits.cells, exits.count)) {
      if (next == ahead) return {&next, 1};
    }
    return exits;
  }

  // Joining a cell to the tree.

  DELVEKIT_INLINE void plant_root(CellIndex cell) const noexcept { states_[cell] |= carved; }
  [[nodiscard]] DELVEKIT_INLINE bool is_in_tree(CellIndex cell) const noexcept {
    return states_[cell] < 0;
  }
  /// The middle of a round maze is its first cell.
  [[nodiscard]] CellIndex middle() const noexcept {
    const Tiling& tiling = work_->map.tiling();
    const Address at{tiling.size.width / 2, tiling.size.height / 2, tiling.floors / 2};
    return tiling.turn != 0 ? 0 : larger(0, work_->map.cell_at(at));
  }

  DELVEKIT_INLINE void extend_frontier(CellIndex cell, CellList& frontier) const {
    frontier.make_room(neighbours_[cell].size());
    for (const int next : neighbours_[cell]) {
      const bool untouched = states_[next]-- == static_cast<int>(neighbours_[next].size());
      frontier.add_if(untouched, next);
    }
  }
  DELVEKIT_INLINE void join_to_tree(CellIndex cell, Rng& rng) const noexcept {
    carve_any(cell, neighbours_that_are(true, cell), rng);
    plant_root(cell);
  }

  DELVEKIT_INLINE CellIndex step_leaving_arrow(CellIndex cell, Rng& walk) const noexcept {
    return states_[cell] = static_cast<int>(random_step(cell, walk).to);
  }
  DELVEKIT_INLINE CellIndex carve_along_arrow(CellIndex cell) const noexcept {
    const CellIndex next = states_[cell];
    passages_.join(cell, next);
    plant_root(cell);
    return next;
  }

  // Walking over carved cells too.

  [[nodiscard]] DELVEKIT_INLINE Rng walk() const noexcept { return Rng(rng()()); }
  DELVEKIT_INLINE Step random_step(CellIndex cell, Rng& walk) const noexcept {
    const Slice<const int> around = neighbours_[cell];
    return {around[walk.below(around.size())], cell};
  }
  [[nodiscard]] DELVEKIT_INLINE bool has_passage(CellIndex cell) const noexcept {
    return !passages_[cell].empty();
  }
  DELVEKIT_INLINE void carve(Step step) const noexcept { passages_.join(step.from, step.to); }

 private:
  static constexpr int carved = INT32_MIN;

  [[nodiscard]] DELVEKIT_INLINE Exits neighbours_that_are(bool in_tree,
                                                          CellIndex cell) const noexcept {
    std::uint32_t count = 0;
    for (const int next : neighbours_[cell]) {
      exits_[count] = next;
      count += is_in_tree(next) == in_tree ? 1U : 0U;
    }
    return {exits_, count};
  }

  GraphWork* work_;
  Adjacency::ConstView neighbours_;
  Adjacency::View passages_;
  int* states_;
  int* exits_;
};

/// The tickets of Schmidt's carver. Here a ticket is a carved cell: it stands for all of the cell's
/// edges, and a draw picks one of them. That is his own procedure, less the cells with no exit.
class GraphTickets {
 public:
  using Ticket = CellList::Item;

  static void enter(GraphCarver cells, int start, CellList& bag) noexcept {
    cells.enter(start);
    bag.add(start);
  }
  static void make_room(std::size_t draws, CellList& bag) { bag.make_room(2 * draws); }
  static bool wins(Ticket /*ticket*/, Rng& /*rng*/) noexcept { return true; }
  static bool is_stale(GraphCarver cells, Ticket ticket) noexcept {
    return !cells.has_exit(static_cast<CellIndex>(ticket));
  }

  DELVEKIT_INLINE static void carve_unless_stale(GraphCarver cells, Ticket ticket, CellList& bag,
                                                 Rng& rng) noexcept {
    if (is_stale(cells, ticket)) return;
    const GraphCarver::Step step = cells.random_step(static_cast<CellIndex>(ticket), rng);
    bag.add(step.from);
    if (cells.is_in_tree(step.to)) return;
    cells.carve(step);
    enter(cells, static_cast<int>(step.to), bag);
  }
};

inline GraphTickets tickets_for(GraphCarver /*cells*/) noexcept { return {}; }

/// The weighted walls of Kruskal's maze. A wall's place is its index in a list of their cells.
class GraphWalls {
 public:
  explicit GraphWalls(GraphWork& work) noexcept : work_(work), sides_(work.map.arena()) {}

  void list_in(Components& components) {
    using Number = Components::Number;
    for (int a = 0; a < work_.map.count(); ++a) {
      for (const int b : work_.neighbours[a]) {
        if (b < a) continue;
        components.walls().push_back({static_cast<Number>(work_.rng() >> 32),
                                      static_cast<Number>(sides_.size()), static_cast<Number>(a),
                                      static_cast<Number>(b)});
        sides_.push_back({a, b});
      }
    }
  }

  [[nodiscard]] auto opener() noexcept {
    return [this](Components::Number place) {
      Graph::Edge& wall = sides_[place];
      if (wall.a != wall.b) work_.passages.view().join(wall.a, wall.b);
      wall.a = wall.b;  // the component on its other side may choose it too
    };
  }

  /// A Maze has no watcher.
  static void show(Buffer<Components::Wall>& /*spare*/) noexcept {}

 private:
  GraphWork& work_;
  Buffer<Graph::Edge> sides_;
};

inline GraphWalls weighted_walls(GraphCarver cells) noexcept { return GraphWalls(cells.work()); }

}  // namespace delvekit::detail
