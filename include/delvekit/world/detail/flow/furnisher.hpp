// Puts the start, the goal, the locks and their keys into a flow that has been drawn.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/query/body.hpp>

#include "flow_area.hpp"
#include "flow_locks.hpp"

namespace delvekit::detail {

class FlowFurnisher {
 public:
  FlowFurnisher(const Canvas& canvas, const FlowGraph& flow, const Arrangement& plan)
      : canvas_(canvas),
        level_(canvas.layout()),
        flow_(flow),
        plan_(plan),
        taken_(canvas.arena()) {}

  /// `doors` has one for each end of a way. On a floor, `stairs` is where the start and the goal
  /// should be.
  void run(Slice<const Rect> doors, int goal, std::optional<std::array<Point, 2>> stairs) {
    place_ends(goal, stairs);
    place_locks(doors);
  }

 private:
  [[nodiscard]] const Room& room_at(int room) const noexcept {
    return level_.rooms[static_cast<std::size_t>(room)];
  }

  /// The last is kept, since one room may hold many keys.
  const PrefabChambers* chambers_of(const Prefab* prefab) {
    if (prefab == nullptr) return nullptr;
    if (std::exchange(last_prefab_, prefab) != prefab)
      chambers_.emplace(*prefab, flow_.width, canvas_.arena());
    return &*chambers_;
  }

  /// Whether a body as wide as the passages can stand on this tile.
  [[nodiscard]] bool holds_body(Point p) const noexcept {
    const int side = flow_.width;
    const auto is_ground = [&](Point it) { return ground_tiles.contains(canvas_.get(it)); };
    return body_covers(p, side, [&](Point corner) {
      return all_tiles({corner.x, corner.y, side, side}, is_ground);
    });
  }

  [[nodiscard]] bool is_taken(Point p) const noexcept {
    bool taken = false;
    for (const Marker& marker : level_.markers) taken |= marker.at == p;
    for (const Point other : taken_) taken |= other == p;
    return taken;
  }

  /// A tile of the room for the start, the goal or a key: `wanted` if it is faultless, or else the
  /// one with the least faults that is nearest to the middle.
  Point claim(int room, std::optional<Point> wanted = {}) {
    const Room& it = room_at(room);
    const Point middle = it.bounds.center();
    const PlacedPrefab placed = plan_.prefab_on_map(room, {flow_.width});
    const PrefabChambers* const chambers = chambers_of(placed.prefab);
    // A bit for each, the gravest highest.
    const auto faults_of = [&](Point p) {
      const bool is_reached =
          covers(level_.parts_of(it), p) &&
          (chambers != nullptr ? chambers->leads_to(placed.in_drawing(p)) : holds_body(p));
      const bool is_roomy = flow_.width == 1 ||
                            (place_body(canvas_, p, {.body = flow_.width}) &&
                             (chambers == nullptr || !chambers->may_strand(placed.in_drawing(p))));
      return (is_walkable(canvas_.get(p)) ? 0 : 16) | (is_reached ? 0 : 8) |
             (firm_tiles.contains(canvas_.get(p)) ? 0 : 4) | (is_taken(p) ? 2 : 0) |
             (is_roomy ? 0 : 1);
    };
    Point best = wanted && faults_of(*wanted) == 0 ? *wanted : middle;
    if (faults_of(best) != 0) {
      std::pair least{INT32_MAX, 0};
      for_each_tile(level_, it, [&](Point p) {
        if (least.first == 0 && manhattan(p, middle) >= least.second) return;
        const std::pair rank{faults_of(p), manhattan(p, middle)};
        if (rank < least) best = p;
        least = smaller(least, rank);
      });
    }
    taken_.push_back(best);
    return best;
  }

  /// A prefab's marker for the start or the goal counts only in the room that holds that.
  void place_ends(int goal, std::optional<std::array<Point, 2>> stairs) {
    std::array<std::optional<Point>, 2> wanted;
    if (stairs) wanted = {(*stairs)[0], (*stairs)[1]};
    std::erase_if(level_.markers, [&](const Marker& marker) {
      if (!marks_end(marker)) return false;
      const bool is_start = marks_start(marker);
      if (covers(level_.parts_of(room_at(is_start ? 0 : goal)), marker.at))
        wanted[is_start ? 0 : 1] = marker.at;
      return true;
    });
    level_.start = claim(0, wanted[0]);
    const Point end = claim(goal, wanted[1]);
    level_.markers.push_back({"goal", end});
    if (stairs) level_.markers.insert(level_.markers.end(), {{"up", level_.start}, {"down", end}});
  }

  /// As after Locks, the further tiles of wide locks come last.
  void place_locks(Slice<const Rect> doors) {
    const Buffer<int> kinds = key_kinds(flow_, canvas_.arena());
    List<Lock> further(canvas_.arena());
    int groups = 0;
    for (int index = 0; index < plan_.passages.count(); ++index) {
      const Way& way = way_in(flow_, index);
      if (way.kind != WayKind::locked && way.kind != WayKind::shortcut) continue;
      const Rect door = doors[2 * static_cast<std::size_t>(index)];
      const int group = flow_.width > 1 ? ++groups : 0;
      for_each_point(door, [&](Point p) {
        if (way.kind == WayKind::shortcut) {
          const Slice<const Point> cells = plan_.passages[index];
          level_.shortcuts.push_back({p, direction_of(cells[1] - cells[0]), group});
        } else {
          (p == door.origin() ? level_.locks : further).push_back({p, kinds[index], group});
        }
      });
      if (way.kind == WayKind::locked && !shares_earlier_key(index))
        level_.keys.push_back({claim(way.key_room), kinds[index]});
    }
    level_.locks.insert(level_.locks.end(), further.begin(), further.end());
  }

  [[nodiscard]] bool shares_earlier_key(int index) const noexcept {
    const Way& way = way_in(flow_, index);
    for (int earlier = 0; earlier < index && way.key > small_key; ++earlier) {
      if (way_in(flow_, earlier).key == way.key && way_in(flow_, earlier).key_room == way.key_room)
        return true;
    }
    return false;
  }

  Canvas canvas_;
  Layout& level_;
  const FlowGraph& flow_;
  const Arrangement& plan_;
  /// The tiles of the start, the goal and the keys.
  Buffer<Point> taken_;
  const Prefab* last_prefab_ = nullptr;
  std::optional<PrefabChambers> chambers_;
};

}  // namespace delvekit::detail
