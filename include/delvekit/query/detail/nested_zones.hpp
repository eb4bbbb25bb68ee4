// A proof that small keys cannot run out, for locks that divide a level as the Locks pass does.
//
//     #########     Each lock is entered from one zone and leads to one more, however many tiles
//     #@k.A..k#     it has and in however many pieces the zones lie. So the zones are a tree, and
//     ###A##B##     it is enough that each has a key for each small lock that leads on from it.
//     #...#..>#
#pragma once

#include <optional>

#include <delvekit/core/detail/buffer.hpp>

#include "lock_player.hpp"

namespace delvekit::detail {

/// The zone from which all tiles of a lock were faced, if they touch only that and the lock's own.
/// Zone n is what the player reached by opening the nth lock.
template <IsLockGraph Graph>
std::optional<int> zone_before(const Graph& graph, const Player<Graph>& player, int lock, int own) {
  std::optional<int> before;
  for (int tile = lock; tile != Graph::no_tile; tile = graph.next_tile(tile)) {
    const int gate = graph.gate_of(tile);
    if (player.time_of(gate) != own) return std::nullopt;
    for (const int node : graph.edges()[gate]) {
      const int zone = player.time_of(node);
      if (zone == own) continue;
      if (zone < 0 || zone > own || graph.is_gate(node) || zone != before.value_or(zone))
        return std::nullopt;
      before = zone;
    }
  }
  return before;
}

/// The player has opened all that they could. False proves nothing.
template <IsLockGraph Graph>
bool has_keys_in_time(const Graph& graph, const Player<Graph>& player) {
  for (int tile = 0; tile < graph.tiles(); ++tile) {
    const int lock = graph.lock_of(tile);
    if (graph.is_shortcut(lock) || !player.has_opened(lock)) return false;
  }
  const auto locks = static_cast<int>(player.opened().size());
  Buffer<int> spare(locks + 1, graph.arena());
  spare.fill_bytes(0);
  for (int node = 0; node < graph.nodes(); ++node) {
    if (!player.has_reached(node)) continue;
    for (const int slot : graph.keys()[node])
      spare[player.time_of(node)] += slot == small_key ? 1 : 0;
  }
  // What a zone lacks must lie on the way to it. What it has over is no use there.
  for (int zone = locks; zone > 0; --zone) {
    const int lock = player.opened()[zone - 1];
    const std::optional<int> before = zone_before(graph, player, lock, zone);
    if (!before) return false;
    spare[*before] += smaller(spare[zone], 0) - (graph.takes_small_key(lock) ? 1 : 0);
  }
  return spare[0] >= 0;
}

}  // namespace delvekit::detail
