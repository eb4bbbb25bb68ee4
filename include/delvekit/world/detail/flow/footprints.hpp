// Chooses each room's size, or its prefab and how that is turned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/dungeons/detail/stamp.hpp>

#include "prefab_doors.hpp"

namespace delvekit::detail {

/// Rounded down.
constexpr int square_root(std::int64_t square) noexcept {
  int root = 0;
  for (int bit = 1 << 15; bit != 0; bit /= 2) root += squared(root + bit) <= square ? bit : 0;
  return root;
}

/// The sides that a room may have, in tiles.
struct SideRange {
  SideRange(const RoomOptions& room, int width) noexcept
      : most(room.max_room.value_or(RoomOptions::longest)),
        least(larger(width, room.min_room.value_or(smaller(5, most)))) {}

  int most;
  int least;
};

/// Of a room whose floor has this size.
inline Footprint footprint_of(Size floor, CellScale scale) noexcept {
  // Lanes that would miss the floor are left out.
  const auto along = [&](int tiles) {
    return (std::uint64_t{1} << (tiles + 1) / scale.pitch()) - 1;
  };
  return {{scale.cells_for(floor.width), scale.cells_for(floor.height)},
          {along(floor.width), along(floor.height), along(floor.width), along(floor.height)},
          floor};
}

inline const RoomShapes& shapes_of(const FlowGraph& flow, int room) noexcept {
  const std::optional<RoomShapes>& own = room_in(flow, room).options.shapes;
  return own ? *own : flow.shapes;
}

class FootprintMaker {
 public:
  /// How a room is to be made.
  struct Request {
    /// From 0, for the least that it may be, to 100, for any size that suits it.
    int percent = 0;
    /// How many more doors than it needs it should have places for.
    int spare_doors = 0;
    /// Where its neighbours lie from it, if that is known.
    Slice<const Point> neighbours{};
    /// Whether it may be as small as 3x3, if it has no `min_room`.
    bool is_cramped = false;
  };

  /// `share` is the side of a square of each room's part of the map, in tiles. Without a depth,
  /// every entry of a pool suits.
  FootprintMaker(const FlowGraph& flow, const WayEnds& graph, int share, std::optional<int> depth)
      : flow_(flow), graph_(graph), scale_{flow.width}, share_(share), depth_(depth) {}

  /// The longest side that a room gets unless it needs more.
  [[nodiscard]] int usual_side(int room) const noexcept {
    const RoomOptions& options = room_in(flow_, room).options;
    const int least = SideRange(options, scale_.width).least;
    return options.max_room.value_or(larger(least, smaller(share_ * 80 / 100, 33)));
  }

  /// It has too few doors only if the room cannot have enough, whatever the request.
  Footprint make(int room, const Request& request, Rng& rng) const {
    const RoomOptions& options = room_in(flow_, room).options;
    if (!options.pool.empty()) return choose_prefab(room, request, rng);
    SideRange range(options, scale_.width);
    if (request.is_cramped && !options.min_room) range.least = larger(3, scale_.width);
    if (const std::optional<Footprint> drawn = choose_drawn(room, request, rng)) return *drawn;
    const int most = usual_side(room);
    const int least = options.max_room ? range.least : larger(range.least, most / 2);
    // One draw leads both sides, so that rooms differ more in size than in proportion.
    const int lead = rng.between(least, most + 1);
    const auto draw_side = [&] {
      const int stray = rng.between(-lead / 4 - 1, lead / 4 + 1);
      const int side = larger(least, smaller(lead + stray, most));
      return whole_cells(range.least + (side - range.least) * request.percent / 100, range);
    };
    Size floor;
    floor.width = draw_side();
    floor.height = draw_side();
    for (const int wanted = graph_.degree(room) + request.spare_doors;;) {
      const Footprint footprint = footprint_of(floor, scale_);
      int& side = floor.width < floor.height ? floor.width : floor.height;
      if (side == range.most || footprint.most_doors() >= wanted) return footprint;
      side = smaller(side + scale_.pitch(), range.most);
    }
  }

 private:
  /// The nearest side that fills its cells, if the range has one.
  [[nodiscard]] int whole_cells(int side, SideRange range) const noexcept {
    const int down = side - (side + 1) % scale_.pitch();
    if (down >= range.least) return down;
    return down + scale_.pitch() <= range.most ? down + scale_.pitch() : side;
  }

  /// The game's shapes have their own sizes, so one is chosen before the room has a place.
  std::optional<Footprint> choose_drawn(int room, const Request& request, Rng& rng) const {
    const RoomShapes& shapes = shapes_of(flow_, room);
    if (shapes.drawn.empty() || request.percent == 0) return std::nullopt;
    const int index = StampMaker(shapes, rng, graph_.arena()).choose() - StampMaker::drawn;
    if (index < 0) return std::nullopt;
    Size size = shapes.drawn[static_cast<std::size_t>(index)].tiles.size();
    if (rng.below(2) == 0) size = {size.height, size.width};
    const RoomOptions& options = room_in(flow_, room).options;
    if (smaller(size.width, size.height) < options.min_room.value_or(scale_.width) ||
        larger(size.width, size.height) > SideRange(options, scale_.width).most)
      return std::nullopt;
    Footprint footprint = footprint_of(size, scale_);
    footprint.drawn = index;
    if (footprint.most_doors() < graph_.degree(room)) return std::nullopt;
    return footprint;
  }

  Footprint choose_prefab(int room, const Request& request, Rng& rng) const {
    const RoomOptions& options = room_in(flow_, room).options;
    Footprint chosen;
    std::int64_t weights = 0;
    for (std::size_t entry = 0; entry < options.pool.size(); ++entry) {
      const PoolEntry& it = options.pool[entry];
      if (it.weight == 0 || (depth_ && !it.suits(*depth_))) continue;
      const PlacedPrefab pose{
          .prefab = &it.prefab, .size = it.prefab.size(), .entry = static_cast<int>(entry)};
      const Footprint footprint = PrefabDoors(it.prefab, scale_, graph_.arena()).fit(pose);
      if (footprint.most_doors() < graph_.degree(room)) continue;
      weights += it.weight;
      const bool wins = request.percent > 0 ? rng.below(weights) < it.weight
                                            : footprint.cells.area() < chosen.cells.area();
      if (wins || chosen.prefab.prefab == nullptr) chosen = footprint;
    }
    if (chosen.prefab.prefab == nullptr || !options.may_turn) return chosen;
    PrefabDoors doors(*chosen.prefab.prefab, scale_, graph_.arena());
    const Footprint turned = doors.fit(facing(doors, chosen.prefab, request.neighbours, rng));
    return turned.most_doors() >= graph_.degree(room) ? turned : chosen;
  }

  /// Of the eight ways to lie, one whose doors look most nearly at the neighbours.
  static PlacedPrefab facing(const PrefabDoors& doors, PlacedPrefab pose,
                             Slice<const Point> neighbours, Rng& rng) noexcept {
    PlacedPrefab best = pose;
    int most = INT32_MIN;
    const int first = rng.below(8);
    for (int i = first; i < first + 8; ++i) {
      pose.turns = i % 4;
      pose.mirrored = i % 8 >= 4;
      const unsigned sides = doors.sides(pose);
      int score = 0;
      for (const Point to : neighbours) {
        int nearest = INT32_MIN / 256;
        for (const Direction side : directions) {
          if ((sides >> static_cast<int>(side) & 1) != 0)
            nearest = larger(nearest, to.x * offset(side).x + to.y * offset(side).y);
        }
        score += 8 * nearest / (manhattan(to, {}) + 1);
      }
      if (score > most) best = pose;
      most = larger(most, score);
    }
    return best;
  }

  const FlowGraph& flow_;
  const WayEnds& graph_;
  CellScale scale_;
  int share_;
  std::optional<int> depth_;
};

}  // namespace delvekit::detail
