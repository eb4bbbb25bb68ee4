// The carving operations on a Maze. square_carver.hpp says what each must do; as there, a cell has
// a set of ways and a set of passages.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <delvekit/mazes/detail/carver.hpp>
#include <delvekit/mazes/detail/components.hpp>

#include "cell_map.hpp"

namespace delvekit::detail {

/// What a GraphCarver works on.
struct GraphWork {
  const CellMap& map;
  /// The sides through which a passage may be carved.
  const SideSets& allowed;
  SideSets& passages;
  Rng& rng;
  SideSets ways{allowed, map.arena()};
  Buffer<CellList::Item> scratch{map.arena()};
};

/// `Narrow` says that every set is one byte, which the compiler can then count on.
template <bool Narrow>
class GraphCarver {
 public:
  using Ref = CellIndex;

  struct Exits {
    SideSet<const std::uint8_t> set;
    /// A narrow set is copied, so that reading it does not wait for stores to its neighbours.
    std::uint8_t copy = *set.bytes;
    /// If it is not negative, only this side counts.
    int only = -1;

    [[nodiscard]] DELVEKIT_INLINE SideSet<const std::uint8_t> sides() const noexcept {
      return Narrow ? SideSet<const std::uint8_t>{&copy, 1} : set;
    }
    [[nodiscard]] DELVEKIT_INLINE bool empty() const noexcept { return sides().empty(); }
    [[nodiscard]] DELVEKIT_INLINE bool several() const noexcept {
      return Narrow ? (copy & (copy - 1)) != 0 : set.size() > 1;
    }
  };

  struct Move {
    CellIndex to;
    CellIndex from = -1;
    int side = 0;
  };
  using Step = Move;

  /// A roll is a fraction of 2^32.
  using Roll = std::uint64_t;
  struct Dice {
    DELVEKIT_INLINE static std::uint64_t roll(Rng& rng) noexcept { return rng() >> 32; }
  };

  explicit GraphCarver(GraphWork& work) noexcept
      : work_(&work),
        doorways_(work.map.neighbours().view()),
        ways_(work.ways.view().bytes),
        passages_(work.passages.view().bytes),
        width_(work.ways.view().width),
        most_sides_(work.map.neighbours().most_sides()) {}

  [[nodiscard]] DELVEKIT_INLINE GraphWork& work() const noexcept { return *work_; }
  template <std::integral Number>
  [[nodiscard]] DELVEKIT_INLINE static Ref at(Number number) noexcept {
    return static_cast<Ref>(number);
  }
  [[nodiscard]] DELVEKIT_INLINE static CellIndex number_of(Ref cell) noexcept { return cell; }
  [[nodiscard]] DELVEKIT_INLINE int count() const noexcept { return work_->map.count(); }
  [[nodiscard]] DELVEKIT_INLINE Rng& rng() const noexcept { return work_->rng; }
  [[nodiscard]] DELVEKIT_INLINE Arena arena() const noexcept { return work_->map.arena(); }
  [[nodiscard]] DELVEKIT_INLINE CellList list(std::size_t room) const {
    return {work_->scratch, room};
  }

  // Carving out of a carved cell. A cell's ways are its exits.

  DELVEKIT_INLINE Exits enter(CellIndex cell) const noexcept {
    const Exits found = exits(cell);
    if constexpr (Narrow) {
      const Doorway* const doorways = doorways_[cell];
      const auto claim = [&](int side) {
        ways_[cell + doorways[side].step] &= doorways[side].all_but_back;
      };
      // These tests depend only on the topology, so they are predicted where a loop would not be.
      claim(0), claim(1), claim(2);
      if (most_sides_ > 3) claim(3);
      if (most_sides_ > 4) claim(4), claim(5);
    } else {
      for_each_allowed(cell, [&](CellIndex next, int back) { ways(next).remove(back); });
    }
    return found;
  }
  [[nodiscard]] DELVEKIT_INLINE Exits exits(CellIndex cell) const noexcept {
    return {{ways(cell).bytes, width()}};
  }
  [[nodiscard]] DELVEKIT_INLINE bool has_exit(CellIndex cell) const noexcept {
    return !ways(cell).empty();
  }

  DELVEKIT_INLINE CellIndex carve_any(CellIndex cell, Exits exits, Rng& rng) const noexcept {
    return carve_by(Dice::roll(rng), cell, exits).to;
  }
  DELVEKIT_INLINE Exits enter(Move move) const noexcept { return enter(move.to); }
  DELVEKIT_INLINE Move carve_by(std::uint64_t roll, CellIndex cell, Exits exits) const noexcept {
    return {open(cell, exits.only < 0 ? exits.sides().pick(roll) : exits.only), cell};
  }
  [[nodiscard]] DELVEKIT_INLINE static Dice dice() noexcept { return {}; }

  [[nodiscard]] DELVEKIT_INLINE Exits straight_on(bool wanted, Move move,
                                                  Exits exits) const noexcept {
    if (!wanted || move.from < 0) return exits;
    const CellMap& map = work_->map;
    const auto cell = static_cast<int>(move.to);
    const int side =
        map.neighbours().side_to(cell, map.straight_on(static_cast<int>(move.from), cell));
    if (side >= 0 && exits.sides().has(side)) exits.only = side;
    return exits;
  }

  // Joining a cell to the tree. A cell has ways until it is in the tree, and none after.

  DELVEKIT_INLINE void plant_root(CellIndex cell) const noexcept { ways(cell).clear(); }
  [[nodiscard]] DELVEKIT_INLINE bool is_in_tree(CellIndex cell) const noexcept {
    return ways(cell).empty();
  }
  /// The middle of a round maze is its first cell.
  [[nodiscard]] DELVEKIT_INLINE CellIndex middle() const noexcept {
    const Tiling& tiling = work_->map.tiling();
    const Address at{tiling.size.width / 2, tiling.size.height / 2, tiling.floors / 2};
    return tiling.turn != 0 ? 0 : larger(0, work_->map.cell_at(at));
  }

  /// A frontier cell's passages list its neighbours in the tree, until it keeps one of them.
  DELVEKIT_INLINE void extend_frontier(CellIndex cell, CellList& frontier) const {
    frontier.make_room(static_cast<std::size_t>(most_sides_));
    for_each_allowed(cell, [&](CellIndex next, int back) {
      if (is_in_tree(next)) return;
      frontier.add_if(!has_passage(next), next);
      passages()[next].add(back);
    });
  }
  DELVEKIT_INLINE void join_to_tree(CellIndex cell, Rng& rng) const noexcept {
    const int side = passages()[cell].pick(Dice::roll(rng));
    passages()[cell].clear();
    open(cell, side);
    plant_root(cell);
  }

  /// The arrow is the cell's only way.
  DELVEKIT_INLINE CellIndex step_leaving_arrow(CellIndex cell, Rng& walk) const noexcept {
    const Step step = random_step(cell, walk);
    ways(cell).clear();
    ways(cell).add(step.side);
    return step.to;
  }
  DELVEKIT_INLINE CellIndex carve_along_arrow(CellIndex cell) const noexcept {
    const int side = ways(cell).first();
    plant_root(cell);
    return open(cell, side);
  }

  // Walking over carved cells too.

  [[nodiscard]] DELVEKIT_INLINE Rng walk() const noexcept { return Rng(rng()()); }
  DELVEKIT_INLINE Step random_step(CellIndex cell, Rng& walk) const noexcept {
    const int side = allowed(cell).pick(Dice::roll(walk));
    return {cell + doorways_[cell][side].step, cell, side};
  }
  [[nodiscard]] DELVEKIT_INLINE bool has_passage(CellIndex cell) const noexcept {
    return !passages()[cell].empty();
  }
  DELVEKIT_INLINE void carve(Step step) const noexcept { open(step.from, step.side); }

 private:
  [[nodiscard]] DELVEKIT_INLINE int width() const noexcept { return Narrow ? 1 : width_; }
  [[nodiscard]] DELVEKIT_INLINE SideSet<std::uint8_t> ways(CellIndex cell) const noexcept {
    return {ways_ + cell * width(), width()};
  }
  [[nodiscard]] DELVEKIT_INLINE SideSet<const std::uint8_t> allowed(CellIndex cell) const noexcept {
    return {work_->allowed.view().bytes + cell * width(), width()};
  }
  [[nodiscard]] DELVEKIT_INLINE SideSets::View<std::uint8_t> passages() const noexcept {
    return {passages_, width()};
  }

  /// Returns the cell beyond the side.
  DELVEKIT_INLINE CellIndex open(CellIndex cell, int side) const noexcept {  // NOLINT(*-nodiscard)
    return doorways_.join(passages(), cell, side);
  }

  /// Calls `visit(neighbour, side back)`.
  template <class Visit>
  DELVEKIT_INLINE void for_each_allowed(CellIndex cell, Visit visit) const {
    const SideSet<const std::uint8_t> sides = allowed(cell);
    for (int side = sides.first_from(0); side != sides.end(); side = sides.first_from(side + 1)) {
      visit(cell + doorways_[cell][side].step, doorways_[cell][side].back);
    }
  }

  GraphWork* work_;
  Adjacency::View doorways_;
  std::uint8_t* ways_;
  std::uint8_t* passages_;
  int width_;
  int most_sides_;
};

/// The tickets of Schmidt's carver. Here a ticket is a carved cell: it stands for all of the cell's
/// edges, and a draw picks one of them. That is his own procedure, less the cells with no exit.
template <bool Narrow>
class GraphTickets {
 public:
  using Cells = GraphCarver<Narrow>;
  using Ticket = CellList::Item;

  DELVEKIT_INLINE static void enter(Cells cells, CellIndex cell, CellList& bag) noexcept {
    bag.add_if(!cells.enter(cell).empty(), cell);
  }
  DELVEKIT_INLINE static void make_room(std::size_t draws, CellList& bag) { bag.make_room(draws); }
  DELVEKIT_INLINE static bool wins(Ticket /*ticket*/, Rng& /*rng*/) noexcept { return true; }
  DELVEKIT_INLINE static bool is_stale(Cells cells, Ticket ticket) noexcept {
    return !cells.has_exit(Cells::at(ticket));
  }

  DELVEKIT_INLINE static void carve_unless_stale(Cells cells, Ticket ticket, CellList& bag,
                                                 Rng& rng) noexcept {
    const auto cell = Cells::at(ticket);
    const typename Cells::Step step = cells.random_step(cell, rng);
    if (cells.exits(cell).sides().has(step.side)) {
      cells.carve(step);
      enter(cells, step.to, bag);
    }
    bag.add_if(cells.has_exit(cell), cell);
  }
};

template <bool Narrow>
GraphTickets<Narrow> tickets_for(GraphCarver<Narrow> /*cells*/) noexcept {
  return {};
}

/// The weighted walls of Kruskal's maze. A wall's place is its index in a list of cells and sides.
class GraphWalls {
 public:
  explicit GraphWalls(GraphWork& work) noexcept : work_(work), places_(work.map.arena()) {}

  void list_in(Components& components) {
    using Number = Components::Number;
    const Adjacency::View doorways = work_.map.neighbours().view();
    for (int cell = 0; cell < work_.map.count(); ++cell) {
      const SideSet<const std::uint8_t> sides = work_.allowed[cell];
      for (int side = sides.first_from(0); side != sides.end(); side = sides.first_from(side + 1)) {
        const int next = cell + doorways[cell][side].step;
        if (next < cell) continue;
        components.walls().push_back({static_cast<Number>(work_.rng() >> 32),
                                      static_cast<Number>(places_.size()),
                                      static_cast<Number>(cell), static_cast<Number>(next)});
        places_.push_back({cell, side});
      }
    }
  }

  [[nodiscard]] auto opener() noexcept {
    return [this](Components::Number place) {
      const auto [cell, side] = places_[place];
      work_.map.neighbours().view().join(work_.passages.view(), cell, side);
    };
  }

  /// A Maze has no watcher.
  static void show(Buffer<Components::Wall>& /*spare*/) noexcept {}

 private:
  struct Place {
    int cell;
    int side;
  };

  GraphWork& work_;
  Buffer<Place> places_;
};

template <bool Narrow>
GraphWalls weighted_walls(GraphCarver<Narrow> cells) noexcept {
  return GraphWalls(cells.work());
}

}  // namespace delvekit::detail
