// A flow as a graph of zones and gates, so that the player of `check_locks` can play it before it
// has any tiles. A shortcut is a plain lock whose key lies on its far side.
#pragma once

#include <cstdint>

#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/query/detail/lock_player.hpp>

#include "way_ends.hpp"

namespace delvekit::detail {

/// For each way, the `Lock::kind` that it has if it is locked.
inline Buffer<int> key_kinds(const FlowGraph& flow, Arena arena) {
  int next = 0;
  for (const Way& way : flow.ways) next = larger(next, way.key.value_or(0) + (way.key ? 1 : 0));
  Buffer<int> kinds(arena);
  kinds.reserve(flow.ways.size());
  for (const Way& way : flow.ways)
    kinds.push_back(way.key ? *way.key : (way.kind == WayKind::locked ? next++ : 0));
  return kinds;
}

/// It has what LockGraph has. The gates come first, and then a node for each room.
class FlowLocks {
 public:
  static constexpr int no_tile = -1;

  FlowLocks(const FlowGraph& flow, bool finds_secrets, Arena arena)
      : zones_(static_cast<int>(flow.rooms.size()), arena),
        nodes_(arena),
        ways_(arena),
        slots_(arena),
        edges_(arena),
        keys_(arena) {
    for (int index = 0; index < static_cast<int>(flow.ways.size()); ++index) {
      const Way& way = way_in(flow, index);
      if (way.kind == WayKind::locked || way.kind == WayKind::shortcut) {
        ways_.push_back(index);
      } else if (finds_secrets || way.kind != WayKind::secret) {
        zones_.join(way.from, way.to);
      }
    }
    for (int room = 0; room < zones_.count(); ++room) nodes_.push_back(tiles() + zones_.find(room));
    for (int gate = 0; gate < tiles(); ++gate) {
      const Way& way = way_in(flow, ways_[gate]);
      int slot = way.kind == WayKind::locked && way.key ? 0 : gate;
      while (slot < gate && way_in(flow, ways_[slot]).key != way.key) ++slot;
      slots_.push_back(way.key == small_key ? small_key : slot);
      keys_.add(node_of(way.kind == WayKind::locked ? way.key_room : way.to), slots_.back());
      for (const int room : {way.from, way.to}) {
        edges_.add(gate, node_of(room));
        edges_.add(node_of(room), gate);
      }
    }
    edges_.finish(nodes());
    keys_.finish(nodes());
  }

  [[nodiscard]] int node_of(int room) const noexcept { return nodes_[room]; }

  [[nodiscard]] int tiles() const noexcept { return static_cast<int>(ways_.size()); }
  [[nodiscard]] int nodes() const noexcept { return tiles() + zones_.count(); }
  [[nodiscard]] int start() const noexcept { return node_of(0); }
  [[nodiscard]] Arena arena() const noexcept { return ways_.arena(); }
  [[nodiscard]] bool is_gate(int node) const noexcept { return node < tiles(); }
  [[nodiscard]] static int lock_of(int gate) noexcept { return gate; }
  [[nodiscard]] static int gate_of(int gate) noexcept { return gate; }
  [[nodiscard]] static int next_tile(int /*gate*/) noexcept { return no_tile; }
  [[nodiscard]] static bool is_split(int /*gate*/) noexcept { return false; }
  [[nodiscard]] static bool is_shortcut(int /*gate*/) noexcept { return false; }
  [[nodiscard]] int slot(int gate) const noexcept { return slots_[gate]; }
  [[nodiscard]] bool takes_small_key(int gate) const noexcept { return slot(gate) == small_key; }
  [[nodiscard]] const NodeLists& edges() const noexcept { return edges_; }
  [[nodiscard]] const NodeLists& keys() const noexcept { return keys_; }

  template <std::invocable<int> Visit>
  void for_each_lock_in(int first, Visit visit) const {
    for (int gate = first; gate < tiles(); ++gate) {
      if (slot(gate) == first) visit(gate);
    }
  }

 private:
  DisjointSets zones_;
  Buffer<int> nodes_;
  /// For each gate.
  Buffer<int> ways_;
  Buffer<int> slots_;
  NodeLists edges_;
  NodeLists keys_;
};

/// The room that the level ends in.
inline int goal_room(const FlowGraph& flow, const WayEnds& graph) {
  if (flow.goal) return *flow.goal;
  for (const char* const name : {"goal", "boss"}) {
    for (int room = 0; room < graph.rooms(); ++room) {
      if (room_in(flow, room).name.view() == name) return room;
    }
  }
  const FlowLocks locks(flow, false, graph.arena());
  Player player(locks);
  player.open_all(any_lock);
  Buffer<int> steps(graph.rooms(), graph.arena());
  Buffer<int> queue(graph.arena());
  graph.count_steps(0, steps, queue);
  const auto lateness = [&](int room) {
    const int node = locks.node_of(room);
    return player.has_reached(node)
               ? std::int64_t{player.time_of(node)} * graph.rooms() + steps[room]
               : -1;
  };
  int last = 0;
  for (int room = 1; room < graph.rooms(); ++room) {
    if (lateness(room) >= lateness(last)) last = room;
  }
  return last;
}

}  // namespace delvekit::detail
