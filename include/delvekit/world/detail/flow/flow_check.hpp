// What is wrong with a flow, as far as can be told without laying it out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <delvekit/query/lock_check.hpp>

#include "flow_errors.hpp"
#include "flow_locks.hpp"
#include "planarity.hpp"

namespace delvekit::detail {

inline Problem validate_prefab(const Prefab& prefab, Arena arena) {
  const Grid& tiles = prefab.tiles();
  const int longest = larger(tiles.width(), tiles.height());
  Requirements all("a prefab of its pool");
  all.that(tiles.size().area() > 0, "it is empty")
      .that(longest <= RoomOptions::longest, "it is ", tiles.size(), "; its sides may be at most ",
            RoomOptions::longest);
  if (all.problem()) return all.problem();
  for_each_point(bounds_of(tiles), [&](Point p) {
    const bool may_be_ground =
        ground_tiles.contains(tiles.get(p)) || prefab.drawing().part(p) == Drawing::Part::by_chance;
    all.that(!may_be_ground || prefab.outward(p) == Point{}, "its floor is open to the outside at ",
             p, "; give it a wall, with '+' or '?' for doors");
  });
  all.that(prefab.drawing().has_sealed || regions(tiles, walkable, arena).count() == 1,
           "its floor must be in one piece");
  return all.problem();
}

/// The message does not name the room.
inline Problem validate_room(const RoomOptions& room, int width, Size size, Arena arena) {
  Requirements all("options");
  all.within("min_room", room.min_room, 3, RoomOptions::longest)
      .within("max_room", room.max_room, larger(larger(3, width), room.min_room.value_or(0)),
              RoomOptions::longest)
      .that(room.pool.empty() || (!room.min_room && !room.max_room && !room.shapes),
            "give a pool, or sizes and shapes, not both")
      .that(!room.at || Rect{1, 1, size.width - 2, size.height - 2}.contains(*room.at), "at is ",
            room.at.value_or(Point{}), "; it must be inside the border of the ", size, " grid");
  if (room.shapes) room.shapes->require(all);
  for (const PoolEntry& entry : room.pool) {
    all.within("weight", entry.weight, 0, 1'000'000)
        .at_least("max_depth", entry.max_depth, entry.min_depth, " (min_depth)");
    if (Problem problem = validate_prefab(entry.prefab, arena)) return problem;
  }
  return all.that(room.pool.size() <= 1000, "pool may have 1000 prefabs").problem();
}

inline Problem validate_options(const FlowGraph& flow, Size size, Arena arena) {
  const auto rooms = static_cast<int>(smaller<std::size_t>(flow.rooms.size(), INT32_MAX));
  Requirements all("Flow");
  flow.shapes.require(all)
      .that(rooms > 0 && rooms <= FlowGraph::most_rooms, "it has ", rooms,
            " rooms; it must have from 1 to ", FlowGraph::most_rooms)
      .that(flow.ways.size() <= FlowGraph::most_ways, "it has ", flow.ways.size(),
            " ways; it may have ", FlowGraph::most_ways)
      .within("goal", flow.goal, 0, rooms - 1)
      .within("width", flow.width, 1, 8)
      .fits(size, larger(3, flow.width) + std::int64_t{2});
  if (all.problem()) return all.problem();
  for (int room = 0; room < rooms; ++room) {
    if (const Problem problem = validate_room(room_in(flow, room).options, flow.width, size, arena))
      return Error("Flow: ", room_name(flow, room).what(), ": ", problem->what());
  }
  const auto is_room = [=](int room) { return room >= 0 && room < rooms; };
  for (int index = 0; index < static_cast<int>(flow.ways.size()); ++index) {
    const Way& way = way_in(flow, index);
    const bool is_locked = way.kind == WayKind::locked;
    all.that(is_room(way.from) && is_room(way.to), "way ", index, " joins rooms ", way.from,
             " and ", way.to, "; the rooms are from 0 to ", rooms - 1)
        .that(way.kind <= WayKind::shortcut, "the kind of way ", index,
              " must be open, door, secret, locked or shortcut")
        .that(!is_locked || is_room(way.key_room), "the key of way ", index, " is in room ",
              way.key_room, "; the rooms are from 0 to ", rooms - 1)
        .that(is_locked || (way.key_room == no_room && !way.key), "way ", index,
              " has a key, but is not locked")
        .within("key", way.key, small_key, 1'000'000'000);
    if (all.problem()) break;
    if (way.from == way.to)
      return Error("Flow: way ", index, " joins ", room_name(flow, way.from).what(), " to itself");
  }
  return all.problem();
}

inline Problem validate_shape(const FlowGraph& flow, const WayEnds& graph) {
  Buffer<int> counts(graph.rooms(), graph.arena());
  Buffer<int> queue(graph.arena());
  queue.reserve(graph.rooms());
  graph.count_steps(0, counts, queue);
  if (queue.size() != counts.size()) {
    return Error("Flow: it is in pieces: no way leads from ", room_name(flow, 0).what(), " to ",
                 room_names(flow, [&](int room) { return counts[room] < 0; }).what());
  }
  const Buffer<int> crossing = crossing_ways(graph);
  if (crossing.empty()) return std::nullopt;
  counts.fill_bytes(0);
  for (const int way : crossing) {
    for (const int end : {2 * way, 2 * way + 1}) ++counts[graph.room_of(end)];
  }
  return Error("Flow: it is not planar: two of the ways between ",
               room_names(flow, [&](int room) { return counts[room] > 2; }).what(),
               " would have to cross; take one out");
}

/// Every room can be reached whatever the player does, and the goal and the keys with no secret
/// way.
inline Problem validate_play(const FlowGraph& flow, const WayEnds& graph) {
  const auto has_any = [&](auto test) {
    for (const Way& way : flow.ways) {
      if (test(way.kind)) return true;
    }
    return false;
  };
  if (!has_any([](WayKind kind) { return kind > WayKind::door; })) return std::nullopt;
  WorkLimit work("Flow", default_lock_work);
  const auto too_hard = [] {
    return Error(
        "Flow: it has too many small keys in loops to tell whether they can trap the player");
  };
  const FlowLocks all(flow, true, graph.arena());
  Player explorer(all);
  if (find_trap(all, DominatorTree(all), std::nullopt, explorer, work)) {
    const auto is_barred = [&](int room) { return !explorer.has_reached(all.node_of(room)); };
    return Error("Flow: it can trap the player, who may find no key or open side to get to ",
                 room_names(flow, is_barred).what());
  }
  if (work.is_passed()) return too_hard();
  if (!has_any([](WayKind kind) { return kind == WayKind::secret; })) return std::nullopt;

  const FlowLocks in_sight(flow, false, graph.arena());
  const DominatorTree tree(in_sight);
  Buffer<bool> is_needed(graph.rooms(), graph.arena());
  is_needed.fill_bytes(0);
  is_needed[goal_room(flow, graph)] = true;
  for (const Way& way : flow.ways) {
    if (way.kind == WayKind::locked) is_needed[way.key_room] = true;
  }
  for (int room = 0; room < graph.rooms() && !work.is_passed(); ++room) {
    if (!is_needed[room]) continue;
    if (Player player(in_sight); find_trap(in_sight, tree, in_sight.node_of(room), player, work)) {
      return Error("Flow: ", room_name(flow, room).what(), " has a key or the goal, and a player ",
                   "may need a secret door to get there; give it another way in");
    }
  }
  return work.is_passed() ? Problem(too_hard()) : std::nullopt;
}

/// `validate` is given no arena. This keeps a flow of usual size off the heap, and a larger one
/// goes on in the arena of its own lists.
class StackMemory {
 public:
  explicit StackMemory(Arena more) noexcept : more_(more) {}

  void* allocate(std::size_t bytes, std::size_t align) {
    const std::size_t rounded = (bytes / align + 1) * align;
    if (rounded > bytes_.size() - used_) return more_.allocate(bytes);
    used_ += rounded;
    return &bytes_[used_ - rounded];
  }

  void deallocate(void* block, std::size_t bytes, std::size_t /*align*/) const noexcept {
    const auto address = [](const void* at) { return reinterpret_cast<std::uintptr_t>(at); };
    if (address(block) - address(bytes_.data()) >= bytes_.size()) more_.deallocate(block, bytes);
  }

 private:
  alignas(std::max_align_t) std::array<std::byte, 32 * 1024> bytes_;
  std::size_t used_ = 0;
  Arena more_;
};

inline Problem validate_flow(const FlowGraph& flow, Size size) {
  StackMemory memory(flow.rooms.get_allocator().arena());
  if (Problem problem = validate_options(flow, size, memory)) return problem;
  const WayEnds graph(flow, memory);
  if (Problem problem = validate_shape(flow, graph)) return problem;
  if (Problem problem = validate_play(flow, graph)) return problem;
  const Size cells = CellScale{flow.width}.cells_in(size);
  return space_problem(flow, graph, {flow, graph, 0, std::nullopt}, cells, cells.area());
}

}  // namespace delvekit::detail
