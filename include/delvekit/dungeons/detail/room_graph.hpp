// Which rooms are joined to which, while a level grows.
#pragma once

#include <cstddef>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>

namespace delvekit::detail {

class RoomGraph {
 public:
  explicit RoomGraph(Arena arena) : rooms_(arena), edges_(arena), queue_(arena), sets_(0, arena) {
    rooms_.reserve(32);
    edges_.reserve(64);
    queue_.reserve(32);
  }

  int add_room() {
    rooms_.push_back({});
    ++pieces_;
    return sets_.add();
  }

  void join(int a, int b) {
    pieces_ -= sets_.join(a, b) ? 1 : 0;
    for (const Point ends : {Point{a, b}, Point{b, a}}) {
      edges_.push_back({ends.y, rooms_[ends.x].first_edge});
      rooms_[ends.x].first_edge = static_cast<int>(edges_.size() - 1);
    }
  }

  [[nodiscard]] int pieces() const noexcept { return pieces_; }
  bool are_apart(int a, int b) noexcept { return sets_.find(a) != sets_.find(b); }

  /// The fewest ways between two rooms, or `most` if that is less.
  int hops(int from, int to, int most) {
    queue_.clear();
    queue_.push_back(from);
    rooms_[from].search = ++searches_;
    std::size_t next = 0;
    for (int hop = 0; hop < most; ++hop) {
      for (const std::size_t end = queue_.size(); next < end; ++next) {
        if (queue_[next] == to) return hop;
        for (int edge = rooms_[queue_[next]].first_edge; edge != none; edge = edges_[edge].next) {
          if (rooms_[edges_[edge].to].search == searches_) continue;
          rooms_[edges_[edge].to].search = searches_;
          queue_.push_back(edges_[edge].to);
        }
      }
    }
    return most;
  }

 private:
  static constexpr int none = -1;

  struct Node {
    int first_edge = none;
    /// The last search that met it.
    int search = 0;
  };
  struct Edge {
    int to;
    int next;
  };

  Buffer<Node> rooms_;
  Buffer<Edge> edges_;
  Buffer<int> queue_;
  DisjointSets sets_;
  int pieces_ = 0;
  int searches_ = 0;
};

}  // namespace delvekit::detail
