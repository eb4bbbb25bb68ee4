// Chooses, of the many ways to draw a planar graph, one that will need little space. A drawing
// whose cycles lie one within another needs long passages round the outside.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/random.hpp>

#include "planarity.hpp"

namespace delvekit::detail {

class Embedding {
 public:
  /// The graph is planar and in one piece.
  Embedding(const WayEnds& graph, Rng& rng)
      : graph_(graph), rotation_(graph.arena()), ranks_(graph.rooms(), graph.arena()) {
    if (graph.ways() == 0) return;
    widen_one_face(rng);
    first_end_ = outermost_end(rng);
    graph.ways() < graph.rooms() ? rank_tree() : rank_rooms();
  }

  /// The next end round the same room.
  [[nodiscard]] int next(int end) const noexcept { return rotation_[end]; }
  /// An end that follows the outer face. Its room is the top of the drawing.
  [[nodiscard]] int first_end() const noexcept { return first_end_; }
  /// How far down the drawing a room belongs.
  [[nodiscard]] int rank(int room) const noexcept { return ranks_[room]; }

 private:
  /// Joins one more room to as many others as planarity allows. Once it is taken out again, all of
  /// those lie on one face.
  void widen_one_face(Rng& rng) {
    const int ends = 2 * graph_.ways();
    Buffer<int> rooms(graph_.arena());
    for (int end = 0; end < ends; ++end) rooms.push_back(graph_.room_of(end));
    // Rooms that are near each other come together, so that the face grows from one place.
    Buffer<int> order(graph_.arena());
    graph_.count_steps(rng.below(graph_.rooms()), ranks_, order);
    for (const int room : order) {
      rooms.push_back(room);
      rooms.push_back(graph_.rooms());
    }
    const WayEnds joined(graph_.rooms() + 1, std::move(rooms));
    Buffer<int> ways = numbers_below(graph_.ways(), graph_.arena());
    rng.shuffle(ways);
    for (int way = graph_.ways(), count = 1, tests = 0; way < joined.ways() && tests < 256;
         ++tests) {
      const std::size_t before = ways.size();
      count = smaller(count, joined.ways() - way);
      for (int i = 0; i < count; ++i) ways.push_back(way + i);
      const bool holds = Planarity(joined, ways).holds();
      if (!holds) ways.resize(before);
      if (holds || count == 1) way += count;
      count = holds ? 2 * count : (count + 1) / 2;
    }
    rotation_ = Planarity(joined, ways).rotation();
    for (int end = 0; end < ends; ++end) {
      if (rotation_[end] >= ends) rotation_[end] = rotation_[rotation_[end]];
    }
    rotation_.resize(ends);
  }

  /// Any face of a drawing may be its outside. Of some, this finds the one from which the fewest
  /// passages are crossed on the way to the others, and returns an end that follows it.
  int outermost_end(Rng& rng) const {
    Buffer<int> crossings(rotation_.size(), graph_.arena());
    Buffer<int> queue(graph_.arena());
    const auto enter_face = [&](int end, int count) {
      for (; crossings[end] < 0; end = rotation_[end ^ 1]) {
        crossings[end] = count;
        queue.push_back(end);
      }
    };
    int best = 0;
    std::int64_t least = INT64_MAX;
    for (int tries = smaller(64, graph_.ways()); tries > 0; --tries) {
      const int first = rng.below(2 * graph_.ways());
      crossings.fill_bytes(0xFF);
      queue.clear();
      enter_face(first, 0);
      std::int64_t sum = 0;
      for (std::size_t next = 0; next < queue.size(); ++next) {
        sum += squared(crossings[queue[next]]);
        enter_face(queue[next] ^ 1, crossings[queue[next]] + 1);
      }
      if (sum < least) best = first;
      least = smaller(least, sum);
    }
    return best;
  }

  /// The lightest limb first, which leaves the fewest passages waiting.
  void rank_tree() {
    Buffer<int> steps(graph_.rooms(), graph_.arena());
    Buffer<int> order(graph_.arena());
    graph_.count_steps(graph_.room_of(first_end_), steps, order);
    while (!order.empty()) {
      const int room = order.pop_back();
      ranks_[room] = 1;
      for (const int end : graph_.at(room)) {
        if (steps[graph_.room_beyond(end)] > steps[room])
          ranks_[room] += ranks_[graph_.room_beyond(end)];
      }
    }
  }

  /// As in Tutte's drawing: the rank rises down both sides of the outer face, and each room inside
  /// has the mean of its neighbours'.
  void rank_rooms() {
    constexpr int top = 1 << 28;
    Buffer<int> rim(graph_.arena());
    for (int end = first_end_; rim.empty() || end != first_end_; end = rotation_[end ^ 1])
      rim.push_back(graph_.room_of(end));
    ranks_.fill_bytes(0xFF);
    const auto length = static_cast<int>(rim.size());
    for (int i = 0; i < length; ++i) {
      if (ranks_[rim[i]] < 0) ranks_[rim[i]] = top / (length / 2) * smaller(i, length - i);
    }
    Buffer<int> inner(graph_.arena());
    for (int room = 0; room < graph_.rooms(); ++room) {
      if (ranks_[room] >= 0) continue;
      inner.push_back(room);
      ranks_[room] = top / 2;
    }
    for (int round = 0; round < 100; ++round) {
      for (const int room : inner) {
        std::int64_t sum = 0;
        for (const int end : graph_.at(room)) sum += ranks_[graph_.room_beyond(end)];
        ranks_[room] = static_cast<int>(sum / graph_.degree(room));
      }
    }
  }

  const WayEnds& graph_;
  Buffer<int> rotation_;
  Buffer<int> ranks_;
  int first_end_ = 0;
};

}  // namespace delvekit::detail
