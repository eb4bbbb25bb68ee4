// A flow's ways as the ends that meet at each room.
#pragma once

#include <cstddef>
#include <utility>

#include <delvekit/query/detail/lookup.hpp>
#include <delvekit/world/flow_graph.hpp>

namespace delvekit::detail {

/// End `2 * way` is at the way's `from`, and the next at its `to`. So `end ^ 1` is the other one.
class WayEnds {
 public:
  /// From the room of each end.
  WayEnds(int rooms, Buffer<int> room_of)
      : rooms_(rooms), room_of_(std::move(room_of)), ends_(room_of_.arena()) {
    ends_.reserve(room_of_.size());
    for (int end = 0; end < 2 * ways(); ++end) ends_.add(room_of_[end], end);
    ends_.finish(rooms_);
  }

  WayEnds(const FlowGraph& flow, Arena arena)
      : WayEnds(static_cast<int>(flow.rooms.size()), rooms_of_ends(flow, arena)) {}

  [[nodiscard]] int rooms() const noexcept { return rooms_; }
  [[nodiscard]] int ways() const noexcept { return static_cast<int>(room_of_.size() / 2); }
  [[nodiscard]] Arena arena() const noexcept { return room_of_.arena(); }

  [[nodiscard]] Slice<const int> at(int room) const noexcept { return ends_[room]; }
  [[nodiscard]] int degree(int room) const noexcept { return static_cast<int>(at(room).size()); }
  [[nodiscard]] int room_of(int end) const noexcept { return room_of_[end]; }
  [[nodiscard]] int room_beyond(int end) const noexcept { return room_of_[end ^ 1]; }

  /// Fills `steps` with the fewest ways from one room to each, or -1. `queue` is scratch.
  void count_steps(int from, Slice<int> steps, Buffer<int>& queue) const {
    for (int& count : steps) count = -1;
    int* const count = steps.data();
    queue.clear();
    queue.push_back(from);
    count[from] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int room = queue[next];
      for (const int end : at(room)) {
        if (count[room_beyond(end)] >= 0) continue;
        count[room_beyond(end)] = count[room] + 1;
        queue.push_back(room_beyond(end));
      }
    }
  }

 private:
  static Buffer<int> rooms_of_ends(const FlowGraph& flow, Arena arena) {
    Buffer<int> rooms(arena);
    rooms.reserve(2 * flow.ways.size());
    for (const Way& way : flow.ways) {
      rooms.push_back(way.from);
      rooms.push_back(way.to);
    }
    return rooms;
  }

  int rooms_;
  Buffer<int> room_of_;
  NodeLists ends_;
};

/// The numbers from 0 to `count - 1`.
inline Buffer<int> numbers_below(int count, Arena arena) {
  Buffer<int> numbers(count, arena);
  for (int i = 0; i < count; ++i) numbers[i] = i;
  return numbers;
}

inline const FlowRoom& room_in(const FlowGraph& flow, int room) noexcept {
  return flow.rooms[static_cast<std::size_t>(room)];
}

inline const Way& way_in(const FlowGraph& flow, int way) noexcept {
  return flow.ways[static_cast<std::size_t>(way)];
}

}  // namespace delvekit::detail
