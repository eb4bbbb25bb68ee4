// The cells of a Maze and their neighbours: a tiling or a graph, less what a mask leaves out.
//
// A *place* is a cell of the unmasked topology. Both places and cells are numbered in the order of
// floor, row and column.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/topologies/graph.hpp>

#include "adjacency.hpp"
#include "tiling.hpp"

namespace delvekit::detail {

/// A cell's face, and what lies beyond each side: a cell, `outside` or `shut`.
struct LinkedFace : Face {
  std::array<int, 6> next{};

  /// The side that leads to a cell; `count` for a stair.
  [[nodiscard]] std::size_t side_to(int cell) const noexcept {
    std::size_t side = 0;
    while (side != count && next[side] != cell) ++side;
    return side;
  }
};

class CellMap {
 public:
  /// Beyond a side through which one could enter the maze.
  static constexpr int outside = -1;
  /// Beyond a side that faces a hole in the mask, or beside a bridge.
  static constexpr int shut = -2;

  explicit CellMap(Arena arena = {}) noexcept
      : first_in_row_(arena),
        cell_at_(arena),
        addresses_(arena),
        centers_(arena),
        tunnels_(arena),
        possible_ends_(arena),
        neighbours_(arena) {}

  /// `graph` is null for a tiling. `keeps(address)` is the mask.
  template <class Keeps>
  Problem build(const Tiling& tiling, const Graph* graph, Keeps keeps) {
    tiling_ = tiling;
    if (graph != nullptr) place_nodes(*graph);
    const int places = count_places();
    cell_at_.resize(places);
    for_each_place([&](Address at, int& cell) { cell = keeps(at) ? 0 : outside; });
    return finish(graph);
  }

  [[nodiscard]] const Tiling& tiling() const noexcept { return tiling_; }
  [[nodiscard]] Arena arena() const noexcept { return addresses_.arena(); }
  [[nodiscard]] int count() const noexcept { return static_cast<int>(addresses_.size()); }
  [[nodiscard]] const Adjacency& neighbours() const noexcept { return neighbours_; }
  [[nodiscard]] Address address(int cell) const noexcept { return addresses_[cell]; }
  /// The cells that may be the entrance or the exit: those with an outer side, or else all.
  [[nodiscard]] Slice<const int> possible_ends() const noexcept { return possible_ends_; }

  /// A cell, `outside` or `shut`.
  [[nodiscard]] int cell_at(Address at) const noexcept {
    const int place = place_of(at);
    return place < 0 ? outside : cell_at_[place];
  }

  [[nodiscard]] Position center(Address at) const noexcept {
    if (tiling_.face == nullptr) return centers_[at.column];
    return tiling_.position_of(tiling_.face(tiling_, {at.column, at.row}).center, at.floor);
  }

  /// The top left of the whole. Only a graph's is not (0, 0).
  [[nodiscard]] Position origin() const noexcept {
    Position least = centers_.empty() ? Position{} : centers_[0];
    for (const Position p : centers_) least = {smaller(least.x, p.x), smaller(least.y, p.y)};
    return least;
  }

  /// The width and height of the whole, and the number of floors.
  [[nodiscard]] Position extent() const noexcept {
    Position most{tiling_.frame.width * tiling_.unit.x, tiling_.frame.height * tiling_.unit.y,
                  static_cast<double>(tiling_.floors)};
    const Position least = origin();
    for (const Position p : centers_) {
      most = {larger(most.x, p.x - least.x), larger(most.y, p.y - least.y), 1};
    }
    return most;
  }

  /// Whether a tunnel along this axis may pass under the cell.
  [[nodiscard]] bool is_bridge_over(int cell, int axis) const noexcept {
    return !tunnels_.empty() && tunnels_[cell] == axis + 1;
  }

  /// A graph's has no sides.
  [[nodiscard]] LinkedFace face(int cell) const noexcept {
    if (tiling_.face == nullptr) return {};
    const Address at = addresses_[cell];
    LinkedFace face{tiling_.face(tiling_, {at.column, at.row})};
    for (std::size_t i = 0; i < face.count; ++i) {
      const auto [from, beyond, axis] = face.sides[i];
      int next = cell_at({beyond.x, beyond.y, at.floor});
      if (next >= 0 && is_bridge_over(next, axis)) {
        next = cell_at({2 * beyond.x - at.column, 2 * beyond.y - at.row, at.floor});
      }
      face.next[i] = is_bridge_over(cell, axis) ? shut : next;
    }
    return face;
  }

  /// The neighbour that a walk from `before` reaches by going straight through a cell; negative if
  /// there is none.
  [[nodiscard]] int straight_on(int before, int cell) const noexcept {
    const LinkedFace linked = face(cell);
    const std::size_t back = linked.side_to(before);
    if (back == linked.count) {
      const Address at = addresses_[cell];
      return cell_at({at.column, at.row, 2 * at.floor - addresses_[before].floor});
    }
    // From the last side down, so that a walk into a ring's forked side goes on inward.
    for (std::size_t side = linked.count; side-- != 0;) {
      if (side != back && linked.sides[side].axis == linked.sides[back].axis) {
        return linked.next[side];
      }
    }
    return shut;
  }

 private:
  int count_places() {
    int places = 0;
    first_in_row_.reserve(tiling_.size.height + 1);
    for (int row = 0; row < tiling_.size.height; ++row) {
      first_in_row_.push_back(places);
      places += tiling_.columns_in(row);
    }
    first_in_row_.push_back(places);
    return places * tiling_.floors;
  }

  /// Negative off the tiling.
  [[nodiscard]] int place_of(Address at) const noexcept {
    const int rows = tiling_.size.height;
    if ((at.column | at.row | at.floor) < 0 || at.row >= rows || at.floor >= tiling_.floors) {
      return -1;
    }
    if (at.column >= first_in_row_[at.row + 1] - first_in_row_[at.row]) return -1;
    return at.floor * first_in_row_[rows] + first_in_row_[at.row] + at.column;
  }

  /// Calls `visit(address, entry)` with each place's entry in `cell_at_`.
  template <class Visit>
  void for_each_place(Visit visit) {
    int* cell = cell_at_.data();
    for (int floor = 0; floor < tiling_.floors; ++floor) {
      for (int row = 0; row < tiling_.size.height; ++row) {
        for (int column = 0, end = tiling_.columns_in(row); column < end; ++column) {
          visit(Address{column, row, floor}, *cell++);
        }
      }
    }
  }

  void place_nodes(const Graph& graph) {
    centers_.reserve(graph.nodes);
    for (const Position center : graph.centers) centers_.push_back(center);
    const double radius = graph.nodes / 4.0 * 0x1p-30;
    for (auto node = static_cast<int>(centers_.size()); node < graph.nodes; ++node) {
      const auto along = [&](std::int64_t quarters) {
        const std::int64_t nodes = graph.nodes;
        const std::int64_t sine = fixed_sine(4 * std::int64_t{node} + quarters * nodes, 4 * nodes);
        return larger(0.0, radius * static_cast<double>(sine + (1 << 30)));
      };
      centers_.push_back({along(0), along(3)});
    }
  }

  Problem finish(const Graph* graph) {
    number_cells();
    if (count() == 0) return Error("Maze: the mask keeps no cell");
    const bool masked = addresses_.size() != cell_at_.size();
    if (masked || graph != nullptr) {
      if (Problem problem = drop_strays(list_neighbours(graph), masked)) return problem;
      number_cells();
    }
    if (masked && graph == nullptr) find_holes();
    if (tiling_.crossing_share > 0) place_bridges();
    const NeighbourLists lists = list_neighbours(graph);
    if (SideSets::width_for(lists.most()) > (1 << 28) / count()) {
      return Error("Graph: ", count(), " nodes, of which one has ", lists.most(),
                   " neighbours, are past the limit of 2^31 for the two multiplied");
    }
    neighbours_.assign(lists);
    if (possible_ends_.empty()) {
      possible_ends_.resize(count());
      for (int cell = 0; cell < count(); ++cell) possible_ends_[cell] = cell;
    }
    return std::nullopt;
  }

  void number_cells() {
    addresses_.clear();
    addresses_.reserve(cell_at_.size());
    for_each_place([&](Address at, int& cell) {
      if (cell < 0) return;
      cell = count();
      addresses_.push_back(at);
    });
  }

  /// It lists the outer cells too.
  NeighbourLists list_neighbours(const Graph* graph) {
    possible_ends_.clear();
    if (graph != nullptr) return list_edges(*graph);
    NeighbourLists lists(count(), std::int64_t{narrow_sides} * count(), arena());
    for (int cell = 0; cell < count(); ++cell) {
      const LinkedFace linked = face(cell);
      for (const int next : Slice(linked.next.data(), linked.count)) {
        if (next >= 0) lists.add(next);
      }
      const auto [column, row, floor] = addresses_[cell];
      for (const int other : {floor - 1, floor + 1}) {
        if (const int next = cell_at({column, row, other}); next >= 0) lists.add(next);
      }
      lists.end_list();
      if (linked.side_to(outside) != linked.count) possible_ends_.push_back(cell);
    }
    return lists;
  }

  /// The lists are sorted, so the order of the edges does not change the maze.
  [[nodiscard]] NeighbourLists list_edges(const Graph& graph) const {
    Buffer<Graph::Edge> edges(arena());
    edges.reserve(2 * graph.edges.size());
    for (const auto [a, b] : graph.edges) {
      if (cell_at_[a] < 0 || cell_at_[b] < 0) continue;
      edges.push_back({cell_at_[a], cell_at_[b]});
      edges.push_back({cell_at_[b], cell_at_[a]});
    }
    sort_by(edges, [&](Graph::Edge edge) { return std::int64_t{edge.a} * count() + edge.b; });
    NeighbourLists lists(count(), edges.size(), arena());
    const Graph::Edge* edge = edges.begin();
    for (int cell = 0; cell < count(); ++cell) {
      for (int last = -1; edge != edges.end() && edge->a == cell; last = edge++->b) {
        if (edge->b != last) lists.add(edge->b);
      }
      lists.end_list();
    }
    return lists;
  }

  /// A mask's outline cuts off a few cells, which are left out. Larger pieces are refused.
  Problem drop_strays(const NeighbourLists& lists, bool masked) {
    DisjointSets pieces(count(), arena());
    for (int cell = 0; cell < count(); ++cell) {
      for (const int next : lists[cell]) pieces.join(cell, next);
    }
    int largest = 0;
    for (int cell = 1; cell < count(); ++cell) {
      if (pieces.size_of(cell) > pieces.size_of(largest)) largest = cell;
    }
    const int most_stray = larger(2, count() / 50);
    for (int& cell : cell_at_) {
      if (cell < 0 || pieces.find(cell) == pieces.find(largest)) continue;
      if (!masked) return Error("Graph: no edges lead from node ", largest, " to node ", cell);
      if (pieces.size_of(cell) > most_stray) {
        return Error("Maze: the mask has a piece of ", pieces.size_of(cell), " cells at ",
                     Point{addresses_[cell].column, addresses_[cell].row},
                     " that does not touch its largest; join them, or take largest_piece()");
      }
      cell = outside;
    }
    return std::nullopt;
  }

  /// Marks as `shut` the masked places that cells surround.
  void find_holes() {
    const auto beyond_all = static_cast<int>(cell_at_.size());
    DisjointSets gaps(beyond_all + 1, arena());
    for_each_place([&](Address at, int cell) {
      if (cell >= 0) return;
      const Face gap = tiling_.face(tiling_, {at.column, at.row});
      for (const Side& side : Slice(gap.sides.data(), gap.count)) {
        const int next = place_of({side.beyond.x, side.beyond.y, at.floor});
        if (next < 0 || cell_at_[next] < 0) gaps.join(place_of(at), next < 0 ? beyond_all : next);
      }
    });
    for (int place = 0; place < beyond_all; ++place) {
      if (cell_at_[place] < 0 && gaps.find(place) != gaps.find(beyond_all)) cell_at_[place] = shut;
    }
  }

  /// A bridge has eight plain cells round it, which keep the maze in one piece. The sites are
  /// scattered, but are the same for every seed, as neighbours are.
  void place_bridges() {
    Buffer<int> order(count(), arena());
    for (int cell = 0; cell < count(); ++cell) order[cell] = cell;
    Rng rng;
    rng.shuffle(order);
    tunnels_.resize(count());
    tunnels_.fill_bytes(0);
    for (const int cell : order) {
      const auto is_plain = [&](Point p) {
        const int other = cell_at({p.x, p.y});
        return other >= 0 && tunnels_[other] == 0;
      };
      const Address at = addresses_[cell];
      if (!all_tiles({at.column - 1, at.row - 1, 3, 3}, is_plain)) continue;
      tunnels_[cell] = static_cast<std::uint8_t>(1 + rng.below(2));
    }
    for (std::uint8_t& tunnel : tunnels_) {
      if (tunnel != 0 && !rng.chance(tiling_.crossing_share)) tunnel = 0;
    }
  }

  Tiling tiling_;
  /// The number of each row's first place on floor 0, and then the places of a floor.
  Buffer<int> first_in_row_;
  /// By place.
  Buffer<int> cell_at_;
  Buffer<Address> addresses_;
  /// Of a graph's nodes.
  Buffer<Position> centers_;
  /// Of a weave: for a bridge, 1 more than the axis of the tunnel under it.
  Buffer<std::uint8_t> tunnels_;
  Buffer<int> possible_ends_;
  Adjacency neighbours_;
};

}  // namespace delvekit::detail
