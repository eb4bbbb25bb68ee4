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

/// Joins the two halves of one cut. It is written for a vertical cut; `orient` swaps x and y for a
/// horizontal one.
template <Orientation Cut, AnyCanvas C>
class CutJoiner {
 public:
  CutJoiner(C& canvas, const CorridorStyle& style, const Partition* halves) noexcept
      : canvas_(canvas),
        level_(canvas.layout()),
        style_(style),
        halves_(halves),
        lane_(orient(halves[1].bounds)) {}

  DELVEKIT_INLINE void join() {
    Rng& rng = canvas_.rng();
    const Route main = plan(lane_.y + rng.below(lane_.height));
    dig(main);

    const int pitch = style_.pitch;
    if (lane_.height <= 2 * pitch) return;
    Route last = main;
    for (int y = lane_.y + pitch / 2; y < lane_.bottom() - pitch / 2; y += pitch) {
      if (!rng.chance(style_.loop_chance)) continue;
      const Route loop = plan(y);
      if (!are_apart(loop, main) || !are_apart(loop, last)) continue;
      dig(loop);
      last = loop;
    }
  }

 private:
  /// A corridor that leaves one room at row `from_y` and enters the other at `to_y`.
  struct Route {
    int from;
    int to;
    int from_y;
    int to_y;
  };

  static constexpr Point orient(Point p) noexcept {
    return Cut == Orientation::vertical ? p : Point{p.y, p.x};
  }
  static constexpr Rect orient(Rect r) noexcept {
    return Cut == Orientation::vertical ? r : Rect{r.y, r.x, r.height, r.width};
  }

  [[nodiscard]] Rect floor_of(int room) const noexcept {
    return orient(level_.rooms[static_cast<std::size_t>(room)].bounds);
  }

  /// The room of the leaf under `part` that is nearest to `p`.
  [[nodiscard]] int room_under(const Partition* part, Point p) const noexcept {
    while (!part->is_leaf()) {
      const Partition* halves = level_.partitions.data() + part->first_child;
      const Rect& second = halves[1].bounds;
      // The second half, if `p` is neither west nor north of it.
      part = halves + (((p.x - second.x) | (p.y - second.y)) >= 0 ? 1 : 0);
    }
    return part->room;
  }

  /// The rows at which a corridor's top edge may leave a room, avoiding its corners if it can.
  [[nodiscard]] Rect exit_rows(int room) const noexcept {
    const Rect floor = floor_of(room);
    const int spare = floor.height - style_.width;
    const int inset = spare >= 2 ? 1 : 0;
    return {0, floor.y + inset, 1, spare + 1 - 2 * inset};
  }

  /// The route between the two leaves that meet the cut at row `y`.
  DELVEKIT_INLINE Route plan(int y) noexcept {
    const Point meeting = orient(Point{lane_.x, y});
    const int from = room_under(halves_, meeting);
    const int to = room_under(halves_ + 1, meeting);
    const Rect out = exit_rows(from);
    const Rect in = exit_rows(to);
    const auto [from_y, to_y] = canvas_.rng().point_in({out.y, in.y, out.height, in.height});

    // A slight bend looks like a mistake, so it is made straight if the rooms face each other.
    const Rect facing = out.intersection(in);
    const int row = larger(facing.y, smaller(from_y, facing.bottom() - 1));
    const int bend = larger(to_y - from_y, from_y - to_y);
    const int straighten = smaller(facing.height, style_.width + 3 - bend) > 0 ? 1 : 0;
    return {from, to, from_y + straighten * (row - from_y), to_y + straighten * (row - to_y)};
  }

  /// Whether two routes join different pairs of rooms, and keep clear of each other.
  [[nodiscard]] bool are_apart(const Route& a, const Route& b) const noexcept {
    const int clear = style_.width + lane_margin;
    return (a.from != b.from || a.to != b.to) &&
           (smaller(a.from_y, a.to_y) - larger(b.from_y, b.to_y) >= clear ||
            smaller(b.from_y, b.to_y) - larger(a.from_y, a.to_y) >= clear);
  }

  DELVEKIT_INLINE void dig(const Route& route) {
    const Rect west = floor_of(route.from);
    const Rect east = floor_of(route.to);
    const Point from{west.right(), route.from_y};
    const Point to{east.x - 1, route.to_y};
    const int down = to.y > from.y ? 1 : 0;
    const int sign = 2 * down - 1;
    const int bend = (to.y - from.y) * sign;
    // A wide corridor is parallel strands, each one tile wide. They turn in different columns, so
    // that the bend keeps its width.
    for (int strand = 0; strand < style_.width; ++strand) {
      const int turn_x = lane_.x + strand + down * (style_.width - 1 - 2 * strand);
      dig_strand({from.x, from.y + strand}, to.x - from.x - 1 + bend, turn_x - from.x, bend, sign);
    }
    const auto passage = static_cast<int>(level_.links.size());
    append(level_.links, {route.from, route.to, passage});
    open_wall({orient(from), Cut, {route.from, no_room}, passage}, west);
    open_wall({orient(to), Cut, {no_room, route.to}, passage}, east);
    canvas_.step();
  }

  /// Digs `steps` tiles from `at`: `straight` east, then `bend` along the lane (south if `sign` is
  /// 1, north if -1), then east again. One loop for all three legs mispredicts fewer branches.
  DELVEKIT_INLINE void dig_strand(Point at, int steps, int straight, int bend, int sign) {
    const TileMemory<Tile> tiles = canvas_.tile_memory();
    const auto index = [&](Point p) { return orient(p).y * tiles.stride + orient(p).x; };
    Tile* tile = tiles.data + index(at);
    for (int step = -straight; step < steps - straight; ++step) {
      const bool in_lane = static_cast<unsigned>(step) < static_cast<unsigned>(bend);
      if constexpr (C::watched) {
        at = at + (in_lane ? Point{0, sign} : Point{1, 0});
        canvas_.set(orient(at), Tile::corridor);
      }
      tile += index({1, 0}) + (index({-1, sign}) & -std::ptrdiff_t{in_lane});
      *tile = Tile::corridor;
    }
  }

  /// Opens the wall of a room, where a corridor's first strand meets it.
  DELVEKIT_INLINE void open_wall(Door door, Rect floor) {
    const Point wall = orient(door.at);
    if (style_.door_chance < 1 && !canvas_.rng().chance(style_.door_chance)) {
      canvas_.fill(orient(Rect{wall.x, wall.y, 1, style_.width}), Tile::corridor);
      return;
    }
    door.at = orient(Point{wall.x, smaller(wall.y + (style_.width >> 1), floor.bottom() - 2)});
    append(level_.doors, door);
    canvas_.set(door.at, Tile::door);
  }

  C& canvas_;
  Layout& level_;
  CorridorStyle style_;
  const Partition* halves_;
  /// The second half, whose first columns are the lane.
  Rect lane_;
};

/// Joins the halves of every cut in the layout's tree, from the bottom up.
template <AnyCanvas C>
DELVEKIT_INLINE inline void join_halves(C& canvas, const CorridorStyle& style) {
  const List<Partition>& parts = canvas.layout().partitions;
  assert(parts.size() % 2 == 1);  // the root, and then the halves in pairs
  for (std::size_t second = parts.size() - 1; second != 0; second -= 2) {
    const Partition* halves = &parts[second - 1];
    if (halves[0].bounds.y == halves[1].bounds.y) {
      CutJoiner<Orientation::vertical, C>(canvas, style, halves).join();
    } else {
      CutJoiner<Orientation::horizontal, C>(canvas, style, halves).join();
    }
  }
}

}  // namespace delvekit::detail
