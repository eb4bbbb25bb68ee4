// Whether a graph can be drawn without crossings, and if so in what order its ways leave each room.
//
// It is the left-right test of de Fraysseix and Rosenstiehl, as Brandes sets it out, and takes
// linear time. A depth-first search leaves a tree and back edges. The graph is planar if each back
// edge can be given a side of the tree, so that those which would cross are on opposite sides.
#pragma once

#include <cstddef>
#include <utility>

#include <delvekit/core/detail/sort.hpp>

#include "way_ends.hpp"

namespace delvekit::detail {

class Planarity {
 public:
  /// Tests these of the ways. Their order decides which of the possible drawings is found.
  Planarity(const WayEnds& graph, Slice<const int> ways)
      : graph_(graph),
        nodes_(graph.rooms(), graph.arena()),
        edges_(graph.ways(), graph.arena()),
        order_(graph.arena()),
        conflicts_(graph.arena()) {
    for (Node& node : nodes_) node = {};
    for (Edge& edge : edges_) edge = {};
    NodeLists ends(graph.arena());
    ends.reserve(2 * ways.size());
    order_.reserve(ways.size());
    for (const int way : ways) {
      order_.push_back(way);
      for (const int end : {2 * way, 2 * way + 1}) ends.add(graph.room_of(end), end);
    }
    ends.finish(graph.rooms());
    orient(ends);
    choose_sides();
  }

  [[nodiscard]] bool holds() const noexcept { return holds_; }

  /// For each end of a planar graph, the next one round its room.
  [[nodiscard]] Buffer<int> rotation() {
    resolve_sides();
    const NodeLists leaving = sorted_by_nesting();
    Ring ring(2 * graph_.ways(), graph_.arena());
    for (int room = 0; room < graph_.rooms(); ++room) {
      const int parent = nodes_[room].parent;
      int last = parent == none ? none : edges_[parent].tail ^ 1;
      for (const int end : leaving[room]) {
        if (last != none) ring.insert_after(last, end);
        last = end;
      }
    }
    const auto enter = [&](int end) {
      if (is_tree_edge(end / 2)) {
        Node& tail = nodes_[graph_.room_of(end)];
        tail.leftmost = tail.rightmost = end;
        return true;
      }
      Node& head = nodes_[graph_.room_beyond(end)];
      const bool is_left = edges_[end / 2].side < 0;
      ring.insert_after(is_left ? ring.before[head.leftmost] : head.rightmost, end ^ 1);
      if (is_left) head.leftmost = end ^ 1;
      return false;
    };
    search(leaving, enter, [](int /*way*/) {});
    return std::move(ring.after);
  }

 private:
  static constexpr int none = -1;

  struct Node {
    /// Its depth in the tree, and the way that leads down to it.
    int height = none;
    int parent = none;
    std::size_t ends_tried = 0;
    /// The ends between which the back edges of the subtree in hand arrive.
    int leftmost = none;
    int rightmost = none;
  };

  struct Edge {
    /// The end by which the search entered it.
    int tail = none;
    /// The least and the second least height that it or its subtree returns to.
    int low = 0;
    int second_low = 0;
    /// The back edge that returns to `low`.
    int lowest_edge = none;
    /// 1 if it is on the same side as the edge `like`, and -1 if not. With none, 1 is the right.
    int side = 1;
    int like = none;
    std::size_t conflicts_before = 0;
    bool is_first = false;
  };

  /// Back edges that must be on one side, linked by `like` from the highest down.
  struct Interval {
    int low = none;
    int high = none;

    [[nodiscard]] bool empty() const noexcept { return low == none && high == none; }
  };

  /// Two intervals that must be on opposite sides.
  struct Conflict {
    Interval left;
    Interval right;
  };

  /// Circular lists, each end at first in one of its own.
  struct Ring {
    Ring(int ends, Arena arena)
        : before(numbers_below(ends, arena)), after(numbers_below(ends, arena)) {}

    void insert_after(int place, int end) noexcept {
      before[end] = place;
      after[end] = after[place];
      before[after[place]] = end;
      after[place] = end;
    }

    Buffer<int> before;
    Buffer<int> after;
  };

  [[nodiscard]] Node& tail_of(int way) noexcept { return nodes_[graph_.room_of(edges_[way].tail)]; }
  [[nodiscard]] Node& head_of(int way) noexcept {
    return nodes_[graph_.room_beyond(edges_[way].tail)];
  }
  [[nodiscard]] bool is_tree_edge(int way) noexcept { return head_of(way).parent == way; }

  /// Depth first. It goes down an end if `enter(end)`, and calls `leave(way)` on coming back.
  template <std::predicate<int> Enter, std::invocable<int> Leave>
  void search(const NodeLists& ends, Enter enter, Leave leave) {
    for (Node& node : nodes_) node.ends_tried = 0;
    for (int root = 0; root < graph_.rooms(); ++root) {
      if (nodes_[root].parent != none) continue;
      nodes_[root].height = 0;
      for (int room = root; holds_;) {
        Node& node = nodes_[room];
        if (node.ends_tried < ends[room].size()) {
          const int end = ends[room][node.ends_tried++];
          if (enter(end)) room = graph_.room_beyond(end);
        } else if (room != root) {
          leave(node.parent);
          room = graph_.room_of(edges_[node.parent].tail);
        } else {
          break;
        }
      }
    }
  }

  void orient(const NodeLists& ends) {
    const auto hand_up = [&](int way) {
      if (tail_of(way).parent == none) return;
      const Edge& edge = edges_[way];
      Edge& above = edges_[tail_of(way).parent];
      above.second_low =
          edge.low < above.low
              ? smaller(above.low, edge.second_low)
              : smaller(above.second_low, edge.low > above.low ? edge.low : edge.second_low);
      above.low = smaller(above.low, edge.low);
    };
    const auto enter = [&](int end) {
      const int way = end / 2;
      Edge& edge = edges_[way];
      if (edge.tail != none) return false;
      edge.tail = end;
      edge.low = edge.second_low = tail_of(way).height;
      if (head_of(way).height == none) {
        head_of(way) = {.height = edge.low + 1, .parent = way};
        return true;
      }
      edge.low = head_of(way).height;
      hand_up(way);
      return false;
    };
    search(ends, enter, hand_up);
  }

  /// The ends that leave each room: the outermost on the left first, the outermost on the right
  /// last. Until they have sides, all count as on the right.
  NodeLists sorted_by_nesting() {
    sort_by(order_, [&](int way) {
      const Edge& edge = edges_[way];
      const int depth = 2 * edge.low + (edge.second_low < tail_of(way).height ? 1 : 0);
      return 2 * graph_.rooms() + edge.side * depth;
    });
    NodeLists leaving(graph_.arena());
    leaving.reserve(order_.size());
    for (const int way : order_) leaving.add(graph_.room_of(edges_[way].tail), edges_[way].tail);
    leaving.finish(graph_.rooms());
    return leaving;
  }

  void choose_sides() {
    const auto join_siblings = [&](int way) {
      const Node& tail = tail_of(way);
      if (edges_[way].low >= tail.height) return;
      if (edges_[way].is_first) {
        edges_[tail.parent].lowest_edge = edges_[way].lowest_edge;
      } else {
        holds_ = add_constraints(way, edges_[tail.parent]);
      }
    };
    const auto enter = [&](int end) {
      const int way = end / 2;
      edges_[way].conflicts_before = conflicts_.size();
      edges_[way].is_first = tail_of(way).ends_tried == 1;
      if (is_tree_edge(way)) return true;
      edges_[way].lowest_edge = way;
      conflicts_.push_back({{}, {way, way}});
      join_siblings(way);
      return false;
    };
    search(sorted_by_nesting(), enter, [&](int way) {
      drop_finished_edges(way);
      join_siblings(way);
    });
  }

  void append(Interval& upper, Interval lower) noexcept {
    if (lower.empty()) return;
    (upper.empty() ? upper.high : edges_[upper.low].like) = lower.high;
    upper.low = lower.low;
  }

  /// False if the back edges of this way and those of its earlier siblings must cross.
  bool add_constraints(int way, const Edge& parent) {
    Conflict merged;
    // This way's own back edges must all be on one side.
    while (conflicts_.size() > edges_[way].conflicts_before) {
      Conflict own = conflicts_.pop_back();
      if (!own.left.empty()) std::swap(own.left, own.right);
      if (!own.left.empty()) return false;
      if (edges_[own.right.low].low > parent.low) {
        append(merged.right, own.right);
      } else {
        edges_[own.right.low].like = parent.lowest_edge;
      }
    }
    // Back edges of its earlier siblings that return higher must be on the other side.
    const auto clashes = [&](Interval it) {
      return !it.empty() && edges_[it.high].low > edges_[way].low;
    };
    while (!conflicts_.empty() &&
           (clashes(conflicts_.back().left) || clashes(conflicts_.back().right))) {
      Conflict other = conflicts_.pop_back();
      if (clashes(other.right)) std::swap(other.left, other.right);
      if (clashes(other.right)) return false;
      append(merged.right, other.right);
      append(merged.left, other.left);
    }
    if (!merged.left.empty() || !merged.right.empty()) conflicts_.push_back(merged);
    return true;
  }

  /// The back edges that end at the tail of this tree edge can cross nothing more.
  void drop_finished_edges(int way) {
    const int height = tail_of(way).height;
    const auto is_finished = [&](int edge) { return edge == none || edges_[edge].low == height; };
    while (!conflicts_.empty() && is_finished(conflicts_.back().left.high) &&
           is_finished(conflicts_.back().left.low) && is_finished(conflicts_.back().right.high) &&
           is_finished(conflicts_.back().right.low)) {
      const int left = conflicts_.pop_back().left.low;
      if (left != none) edges_[left].side = -1;
    }
    if (conflicts_.empty()) return;
    const auto trim = [&](Interval& it, const Interval& other) {
      while (it.high != none && is_finished(it.high)) it.high = edges_[it.high].like;
      if (it.high != none || it.low == none) return;
      edges_[it.low].like = other.low;
      edges_[it.low].side = -1;
      it.low = none;
    };
    auto& [left, right] = conflicts_.back();
    trim(left, right);
    trim(right, left);
    // A tree edge is on the side of its highest back edge.
    if (edges_[way].low >= height) return;
    const bool is_left =
        left.high != none && (right.high == none || edges_[left.high].low > edges_[right.high].low);
    edges_[way].like = is_left ? left.high : right.high;
  }

  /// Turns each side from "like that edge's" into left or right.
  void resolve_sides() {
    Buffer<int> chain(graph_.arena());
    for (const int first : order_) {
      for (int way = first; edges_[way].like != none; way = edges_[way].like) chain.push_back(way);
      while (!chain.empty()) {
        Edge& edge = edges_[chain.pop_back()];
        edge.side *= edges_[std::exchange(edge.like, none)].side;
      }
    }
  }

  const WayEnds& graph_;
  Buffer<Node> nodes_;
  Buffer<Edge> edges_;
  /// The ways under test.
  Buffer<int> order_;
  Buffer<Conflict> conflicts_;
  bool holds_ = true;
};

/// Some ways that must cross, and would not if any one were left out; none if the graph is planar.
inline Buffer<int> crossing_ways(const WayEnds& graph) {
  // The smallest graph that is not planar has four independent cycles.
  if (graph.ways() - graph.rooms() + 1 < 4) return Buffer<int>(graph.arena());
  Buffer<int> needed = numbers_below(graph.ways(), graph.arena());
  if (Planarity(graph, needed).holds()) return Buffer<int>(graph.arena());
  Buffer<int> rest(graph.arena());
  for (std::size_t chunk = needed.size(); chunk > 1;) {
    chunk = (chunk + 1) / 2;
    for (std::size_t first = 0; first < needed.size();) {
      rest.clear();
      for (std::size_t i = 0; i < needed.size(); ++i) {
        if (i < first || i >= first + chunk) rest.push_back(needed[i]);
      }
      if (Planarity(graph, rest).holds()) {
        first += chunk;
      } else {
        needed.swap(rest);
      }
    }
  }
  return needed;
}

}  // namespace delvekit::detail
