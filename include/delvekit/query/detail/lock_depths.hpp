// The fewest locks between the start and each node of a lock graph.
//
// It is a breadth-first search. A way that has paid for a split lock passes its other gates free,
// so each way remembers those locks, and a node keeps every way to it that might yet be the best.
// A shortcut is free from its far side, and a wall from any other.
#pragma once

#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>

#include "lock_graph.hpp"
#include "trap_search.hpp"

namespace delvekit::detail {

template <IsLockGraph Graph>
class LockDepths {
 public:
  /// Only split locks count against `work`. Once it is passed, the depths mean nothing.
  LockDepths(const Graph& graph, WorkLimit& work)
      : work_(work),
        depths_(graph.nodes(), graph.arena()),
        latest_(graph.nodes(), graph.arena()),
        marks_(graph.tiles(), graph.arena()),
        ways_(graph.arena()),
        paid_(graph.arena()) {
    depths_.fill_bytes(0xFF);
    latest_.fill_bytes(0xFF);
    marks_.fill_bytes(0xFF);
    ways_.reserve(graph.nodes());
    Buffer<Step> now(graph.arena());
    Buffer<Step> next(graph.arena());
    now.push_back({graph.start(), none});
    for (int depth = 0; !now.empty(); ++depth, now.swap(next)) {
      while (!now.empty() && !work.is_passed()) {
        const auto [node, paid] = now.pop_back();
        if (!keep(node, paid, depth)) continue;
        for (const int to : graph.edges()[node]) {
          if (graph.is_shortcut(to)) {
            if (node == graph.far_zone(to)) now.push_back({to, paid});
          } else if (!graph.is_gate(to) || is_marked(graph.lock_of(to), paid)) {
            now.push_back({to, paid});
          } else if (graph.is_split(to)) {
            next.push_back({to, static_cast<int>(paid_.size())});
            paid_.push_back({graph.lock_of(to), paid});
          } else {
            next.push_back({to, paid});
          }
        }
      }
      if (work.is_passed()) return;
    }
  }

  /// -1 for a node that is walled off.
  int operator[](int node) const noexcept { return depths_[node]; }

 private:
  static constexpr int none = -1;

  /// A linked list of split locks, known by the index of its head.
  struct Paid {
    int lock;
    int rest;
  };
  struct Step {
    int node;
    int paid;
  };
  struct Way {
    int depth;
    int paid;
    /// The way to the same node that was kept before this one.
    int earlier;
  };

  [[nodiscard]] bool is_marked(int lock, int paid) const noexcept {
    return paid != none && marks_[lock] == paid;
  }

  /// Keeps a way unless an earlier one could pay for the same split locks and be no deeper. Those
  /// locks are left marked.
  bool keep(int node, int paid, int depth) {
    int count = 0;
    for (int i = paid; i != none; i = paid_[i].rest, ++count) marks_[paid_[i].lock] = paid;
    work_.spend(count);
    for (int way = latest_[node]; way != none; way = ways_[way].earlier) {
      int missing = count;
      for (int i = ways_[way].paid; i != none; i = paid_[i].rest) {
        missing -= is_marked(paid_[i].lock, paid) ? 1 : 0;
        work_.spend(1);
      }
      if (ways_[way].depth + missing <= depth) return false;
    }
    if (latest_[node] == none) depths_[node] = depth;
    ways_.push_back({depth, paid, latest_[node]});
    latest_[node] = static_cast<int>(ways_.size()) - 1;
    return true;
  }

  WorkLimit& work_;
  Buffer<int> depths_;
  Buffer<int> latest_;
  /// For each lock, the last list that was found to hold it.
  Buffer<int> marks_;
  Buffer<Way> ways_;
  Buffer<Paid> paid_;
};

}  // namespace delvekit::detail
