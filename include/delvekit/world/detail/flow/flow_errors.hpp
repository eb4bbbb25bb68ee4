// Messages that name a flow's rooms.
#pragma once

#include <concepts>
#include <cstdint>

#include "footprints.hpp"

namespace delvekit::detail {

/// As in `"gate" (0), "fight" (3) and 2 more`. It is an Error for the sake of its text buffer.
template <std::predicate<int> IsNamed>
Error room_names(const FlowGraph& flow, IsNamed is_named) {
  constexpr std::size_t longest = 96;
  Error names("");
  int left_out = 0;
  for (int room = 0; room < static_cast<int>(flow.rooms.size()); ++room) {
    if (!is_named(room)) continue;
    const std::string_view before = names.what();
    if (before.size() > longest) {
      ++left_out;
    } else {
      names = Error(before, before.empty() ? "\"" : ", \"", room_in(flow, room).name.view(), "\" (",
                    room, ")");
    }
  }
  return left_out == 0 ? names : Error(names.what(), " and ", left_out, " more");
}

inline Error room_name(const FlowGraph& flow, int room) {
  return room_names(flow, [=](int it) { return it == room; });
}

/// Why the rooms alone cannot fit `count` cells within this size, if they cannot.
inline Problem space_problem(const FlowGraph& flow, const WayEnds& graph,
                             const FootprintMaker& footprints, Size cells, std::int64_t count) {
  Rng rng;
  std::int64_t needed = 0;
  std::int64_t most = 0;
  int largest = 0;
  for (int room = 0; room < graph.rooms(); ++room) {
    const Footprint least = footprints.make(room, {}, rng);
    const RoomOptions& options = room_in(flow, room).options;
    if (!options.pool.empty() && least.prefab.prefab == nullptr) {
      return Error("Flow: ", room_name(flow, room).what(), " has ", graph.degree(room),
                   " ways, and no prefab of its pool for this depth has that many doors that are ",
                   "apart and lead into its largest room");
    }
    if (least.most_doors() < graph.degree(room)) {
      return Error("Flow: ", room_name(flow, room).what(), " has ", graph.degree(room),
                   " ways, and wall for only ", least.most_doors(), " doors; raise its max_room");
    }
    const auto [width, height] = least.cells;
    const bool fits_turned = options.may_turn && height <= cells.width && width <= cells.height;
    if (!fits_turned && (width > cells.width || height > cells.height))
      return Error("Flow: ", room_name(flow, room).what(), " is too large for the grid");
    needed += least.cells.area();
    if (least.cells.area() > most) largest = room;
    most = larger(most, least.cells.area());
  }
  if (needed <= count) return std::nullopt;
  const std::int64_t tiles = squared(CellScale{flow.width}.pitch());
  return Error("Flow: its ", graph.rooms(), " rooms and their walls need ", needed * tiles,
               " tiles, and there are ", count * tiles, "; the largest is ",
               room_name(flow, largest).what(), ". Give it a larger grid");
}

/// `cells` is the least that it was drawn in.
inline Error no_fit(const FlowGraph& flow, const WayEnds& graph, Size cells, bool is_masked) {
  int most = 0;
  for (int room = 0; room < graph.rooms(); ++room) most = larger(most, graph.degree(room));
  const CellScale scale{flow.width};
  return Error("Flow: its ", graph.rooms(), " rooms and ", graph.ways(), " ways do not fit the ",
               is_masked ? "mask" : "grid", "; they took ",
               Size{scale.tiles_in(cells.width) + 2, scale.tiles_in(cells.height) + 2},
               " tiles. Most ways meet at ",
               room_names(flow, [&](int room) { return graph.degree(room) == most; }).what());
}

inline Error no_way_between_pins(const FlowGraph& flow) {
  const auto is_pinned = [&](int room) { return room_in(flow, room).options.at.has_value(); };
  return Error("Flow: its rooms and ways do not fit round the places given to ",
               room_names(flow, is_pinned).what(),
               "; move them apart and away from the edge, or leave out some `at`");
}

}  // namespace delvekit::detail
