// Bsp's corridors, for rooms that lie anywhere in their leaves.
//
//     .....#  |  #.....
//     .....+,,,  #.....     Rooms keep clear of a lane along each cut. A corridor joins two rooms
//     ######  ,  #.....     whose leaves meet at the cut, and turns only in that lane. So it
//             ,,,+.....     crosses no room and no other corridor, and never runs beside a wall.
//             |  ######
#pragma once

#include <array>
#include <cassert>
#include <cstddef>

#include <delvekit/core/slice.hpp>
#include <delvekit/grid/canvas.hpp>

namespace delvekit::detail {

/// Between a lane and the nearest floor: a room's wall, and a tile of rock.
inline constexpr int lane_margin = 2;

struct CorridorStyle {
  int width;
  double door_chance;
  double loop_chance;
  /// The tiles along a cut from one chance of a loop to the next.
  int pitch;
};

/// Swaps x and y for a horizontal cut, so that the code is written for a vertical one alone. Cuts
/// come in random order, and so it takes no branch.
class Orient {
 public:
  Orient() = default;
  explicit Orient(bool horizontal) noexcept : swap_(-int{horizontal}) {}

  [[nodiscard]] Orientation cut() const noexcept {
    return swap_ != 0 ? Orientation::horizontal : Orientation::vertical;
  }
  Point operator()(Point p) const noexcept {
    const int both = (p.x ^ p.y) & swap_;
    return {p.x ^ both, p.y ^ both};
  }
  Rect operator()(Rect area) const noexcept {
    const Point first = (*this)(area.origin());
    const Point size = (*this)(Point{area.width, area.height});
    return {first.x, first.y, size.x, size.y};
  }

 private:
  /// All ones or all zeros.
  int swap_;
};

/// Plans and digs the corridors of a layout that has its partitions and rooms.
template <AnyCanvas C>
class BspCorridors {
 public:
  BspCorridors(const C& canvas, const CorridorStyle& style) noexcept
      : canvas_(canvas),
        parts_(canvas.layout().partitions.data()),
        rooms_(canvas.layout().rooms.data()),
        style_(style) {}

  /// Joins the halves of every cut in the layout's tree, from the bottom up.
  DELVEKIT_INLINE void join_halves(Rng& rng) {
    const std::size_t count = canvas_.layout().partitions.size();
    assert(count % 2 == 1);  // the root, and then the halves in pairs
    for (std::size_t second = count - 1; second != 0; second -= 2) join(parts_ + second - 1, rng);
    dig_planned();
  }

 private:
  /// A corridor that leaves one room at row `from_y`, and enters the other at `to_y`.
  struct Route {
    int from;
    int to;
    int from_y;
    int to_y;
  };

  struct Corridor {
    Route route;
    Orient orient;
    int lane_x;
    /// At its two ends, which are otherwise open arches.
    std::array<bool, 2> has_door;
  };

  DELVEKIT_INLINE void join(const Partition* halves, Rng& rng) {
    const Orient orient(halves[0].bounds.y != halves[1].bounds.y);
    const Rect lane = orient(halves[1].bounds);  // its first columns are the lane
    const auto plan_at = [&](int y) { return plan(halves, orient, {lane.x, y}, rng); };
    const auto add = [&](const Route& route) {
      const auto door = [&] { return style_.door_chance >= 1 || rng.chance(style_.door_chance); };
      if (count_ == planned_.size()) dig_planned();
      planned_[count_++] = {route, orient, lane.x, {door(), door()}};
    };
    const Route main = plan_at(lane.y + rng.below(lane.height));
    add(main);

    const int pitch = style_.pitch;
    if (lane.height <= 2 * pitch) return;
    Route last = main;
    for (int y = lane.y + pitch / 2; y < lane.bottom() - pitch / 2; y += pitch) {
      if (!rng.chance(style_.loop_chance)) continue;
      const Route loop = plan_at(y);
      if (!are_apart(loop, main) || !are_apart(loop, last)) continue;
      add(loop);
      last = loop;
    }
  }

  /// The room of the leaf under `part` that is nearest to `p`.
  [[nodiscard]] int room_under(const Partition* part, Point p) const noexcept {
    while (!part->is_leaf()) {
      const Partition* halves = parts_ + part->first_child;
      const Rect& second = halves[1].bounds;
      // The second half, if `p` is neither west nor north of it.
      part = halves + (((p.x - second.x) | (p.y - second.y)) >= 0 ? 1 : 0);
    }
    return part->room;
  }

  /// The rows at which a corridor's top edge may leave a room, avoiding its corners if it can.
  [[nodiscard]] Rect exit_rows(Rect floor) const noexcept {
    const int spare = floor.height - style_.width;
    const int inset = spare >= 2 ? 1 : 0;
    return {0, floor.y + inset, 1, spare + 1 - 2 * inset};
  }

  /// The route between the two leaves that meet the cut at this point.
  DELVEKIT_INLINE Route plan(const Partition* halves, Orient orient, Point meeting,
                             Rng& rng) const noexcept {
    const int from = room_under(halves, orient(meeting));
    const int to = room_under(halves + 1, orient(meeting));
    const Rect out = exit_rows(orient(rooms_[from].bounds));
    const Rect in = exit_rows(orient(rooms_[to].bounds));
    const auto [from_y, to_y] = rng.point_in({out.y, in.y, out.height, in.height});

    // A slight bend looks like a mistake, so it is made straight if the rooms face each other.
    const int top = larger(out.y, in.y);
    const int bottom = smaller(out.bottom(), in.bottom());
    const int row = larger(top, smaller(from_y, bottom - 1));
    const int bend = larger(to_y - from_y, from_y - to_y);
    const int straighten = smaller(bottom - top, style_.width + 3 - bend) > 0 ? 1 : 0;
    return {from, to, from_y + straighten * (row - from_y), to_y + straighten * (row - to_y)};
  }

  /// Whether two routes join different pairs of rooms, and keep clear of each other.
  [[nodiscard]] bool are_apart(const Route& a, const Route& b) const noexcept {
    const int between = larger(smaller(a.from_y, a.to_y) - larger(b.from_y, b.to_y),
                               smaller(b.from_y, b.to_y) - larger(a.from_y, a.to_y));
    return (a.from != b.from || a.to != b.to) && between >= style_.width + lane_margin;
  }

  /// Digging waits for a batch of plans, so that its random branches do not hold up the planning.
  DELVEKIT_NOINLINE DELVEKIT_FLATTEN void dig_planned() {
    C canvas = canvas_;  // a store to a tile could change a member, as far as the compiler knows
    for (const Corridor& corridor : Slice(planned_.data(), count_))
      dig(canvas, corridor, style_.width);
    count_ = 0;
  }

  void dig(C& canvas, Corridor corridor, int width) const {
    const auto& [route, orient, lane_x, has_door] = corridor;
    const Rect west = orient(rooms_[route.from].bounds);
    const Rect east = orient(rooms_[route.to].bounds);
    const Point from{west.right(), route.from_y};
    const Point to{east.x - 1, route.to_y};
    const int down = to.y > from.y ? 1 : 0;
    const int sign = 2 * down - 1;
    const int bend = (to.y - from.y) * sign;
    // A wide corridor is parallel strands, each one tile wide. They turn in different columns, so
    // that the bend keeps its width.
    for (int strand = 0; strand < width; ++strand) {
      const int turn_x = lane_x + strand + down * (width - 1 - 2 * strand);
      dig_strand(canvas, orient, {from.x, from.y + strand}, to.x - from.x - 1 + bend,
                 turn_x - from.x, bend, sign);
    }
    Layout& level = canvas.layout();
    const auto passage = static_cast<int>(level.links.size());
    append(level.links, {route.from, route.to, passage});
    const auto open_wall = [&](Point wall, Rect floor, std::array<int, 2> rooms, bool door) {
      if (!door) [[unlikely]]
        return canvas.fill(orient(Rect{wall.x, wall.y, 1, width}), Tile::corridor);
      const Point at = orient(Point{wall.x, smaller(wall.y + (width >> 1), floor.bottom() - 2)});
      append(level.doors, {at, orient.cut(), rooms, passage});
      canvas.set(at, Tile::door);
    };
    open_wall(from, west, {route.from, no_room}, has_door[0]);
    open_wall(to, east, {no_room, route.to}, has_door[1]);
    canvas.step();
  }

  /// Digs `steps` tiles from `at`: `straight` east, then `bend` along the lane (south if `sign` is
  /// 1, north if -1), then east again. One loop for all three legs mispredicts fewer branches.
  static void dig_strand(C& canvas, Orient orient, Point at, int steps, int straight, int bend,
                         int sign) {
    const TileMemory<Tile> tiles = canvas.tile_memory();
    const std::ptrdiff_t south = orient.cut() == Orientation::vertical ? tiles.stride : 1;
    const auto index = [&](Point p) { return p.y * south + p.x * (tiles.stride + 1 - south); };
    Tile* tile = tiles.data + index(at);
    for (int step = -straight; step < steps - straight; ++step) {
      const bool in_lane = static_cast<unsigned>(step) < static_cast<unsigned>(bend);
      if constexpr (C::watched) {
        at = at + (in_lane ? Point{0, sign} : Point{1, 0});
        canvas.set(orient(at), Tile::corridor);
      }
      tile += index({1, 0}) + (index({-1, sign}) & -std::ptrdiff_t{in_lane});
      *tile = Tile::corridor;
    }
  }

  C canvas_;
  const Partition* parts_;
  const Room* rooms_;
  CorridorStyle style_;
  std::array<Corridor, 64> planned_;
  std::size_t count_ = 0;
};

}  // namespace delvekit::detail
