// Builds stamps into the rock of a level, each behind a way from what is there.
//
//     ####.####....#      A *mouth* is a tile at the edge of a room from which a way may lead, and
//     #...m+,,+e...#      the direction of that way. A new room is laid so that a mouth of its own
//     ####.####....#      faces it. Whether it fits is a few operations on rows of bits.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <optional>
#include <utility>

#include <delvekit/passes/detail/doors.hpp>
#include <delvekit/passes/detail/room_shape.hpp>

#include "stamp.hpp"

namespace delvekit::detail {

struct Mouth {
  Point at;
  Direction way = Direction::north;

  /// The nth tile of the way.
  [[nodiscard]] DELVEKIT_INLINE Point ahead(int n) const noexcept { return at + offset(way) * n; }
  /// A step at right angles to it.
  [[nodiscard]] DELVEKIT_INLINE Point aside() const noexcept {
    return {offset(way).y, offset(way).x};
  }
};

/// Calls `visit(mouth)` for the middle of each stretch of a stamp's outline that faces this way,
/// and for two more tiles of a long one. The stamp is at most 64 tiles each way.
template <std::invocable<Mouth> Visit>
void for_each_mouth(const Stamp& stamp, Direction way, Visit visit) {
  constexpr int solid = 64;
  const Rect box = stamp.box;
  const bool level = offset(way).x != 0;
  const int lines = level ? box.height : box.width;
  // How far the floor of each line lies behind the box's side. Line n is at n + 1.
  std::array<int, 66> depths;
  int* const depth = depths.data() + 1;
  for (int line = -1; line <= lines; ++line) depth[line] = solid;
  Word seen = 0;
  for (int step = 0; step < box.height; ++step) {
    const Word row =
        *stamp.floor.row(way == Direction::south ? box.bottom() - 1 - step : box.y + step) >> box.x;
    if (level && row != 0) {
      depth[step] =
          way == Direction::west ? std::countr_zero(row) : std::countl_zero(row) - (64 - box.width);
    }
    for (Word fresh = level ? 0 : row & ~seen; fresh != 0; fresh &= fresh - 1)
      depth[std::countr_zero(fresh)] = step;
    seen |= row;
  }
  const Point corner{way == Direction::east ? box.right() - 1 : box.x,
                     way == Direction::south ? box.bottom() - 1 : box.y};
  const auto offer = [&](int line) {
    if (depth[line] == solid || smaller(depth[line - 1], depth[line + 1]) < depth[line]) return;
    visit(
        Mouth{corner + (level ? Point{0, line} : Point{line, 0}) - offset(way) * depth[line], way});
  };
  for (int first = 0, end = 1; first < lines; first = end++) {
    while (end < lines && depth[end] == depth[first]) ++end;
    offer((first + end) / 2);
    if (end - first < 7) continue;
    offer(first + 1);
    offer(end - 2);
  }
}

/// While it lives, only it may change the tiles. It adds rooms to the layout, and leaves the doors
/// and links to `survey`.
template <AnyCanvas C>
class RoomBuilder {
 public:
  explicit RoomBuilder(C& canvas)
      : canvas_(canvas),
        open_(bits_of<walkable>(canvas.unwatched())),
        rock_(canvas.size(), canvas.arena()),
        space_(canvas.size(), canvas.arena()),
        gaps_(bits_of<gap_tiles>(canvas.unwatched())),
        clipped_({1, 1}, canvas.arena()),
        pieces_(canvas.arena()),
        floor_(canvas.arena()) {
    rock_.assign([&](Point first) { return ~open_.word_from(first); });
    rock_ = unfixed(std::move(rock_), canvas.unwatched());
    space_.assign([&](Point first) { return rock_.word_from(first) & ~within_one(open_, first); });
    const Layout& level = canvas.layout();
    for (const Room& room : level.rooms) {
      if (!room.extent.empty())
        for (const Rect part : level.parts_of(room)) space_.close(part);
    }
    for_each_door(canvas, canvas.arena(), [&](Point door) { spare_frame(door); });
    for_each_gate(level, [&](Point gate) { spare_frame(gate); });
  }

  /// The mouths on tiles of these kinds that have space for a room behind the wall.
  [[nodiscard]] Buffer<Mouth> find_mouths(TileSet kinds) const {
    Buffer<Mouth> found(canvas_.arena());
    BitRows mouths(canvas_.size(), canvas_.arena());
    for (const Direction way : directions) {
      const Point aside{offset(way).y, offset(way).x};
      mouths.assign([&](Point first) {
        const auto space = [&](Point step) { return open_at_step(space_, first, step); };
        const Point deep = offset(way) * 4;
        return open_.word_from(first) & space(offset(way) * 2) & space(deep - aside) &
               space(deep + aside);
      });
      mouths.for_each_open([&](Point p) {
        if (kinds.contains(tile(p))) found.push_back({p, way});
      });
    }
    return found;
  }

  /// Whether a way may run through this tile: it is solid, as are the two beside it, and no door's.
  [[nodiscard]] bool can_dig(Point p, Point aside) const noexcept {
    if (!canvas_.size().contains(p) || !rock_.is_open(p)) return false;
    return !is_walkable(tile(p - aside)) && !is_walkable(tile(p + aside));
  }
  /// How many tiles of wall, up to `most`, a way may run through.
  [[nodiscard]] int rock_ahead(Mouth from, int most) const noexcept {
    int length = 0;
    while (length < most && can_dig(from.ahead(length + 1), from.aside()) &&
           !is_gap(from.ahead(length + 1)))
      ++length;
    return length;
  }
  /// Whether all of an area is dry space, with no floor within `clearance`. It is inside, and less
  /// than 64 tiles wide.
  [[nodiscard]] bool is_vacant(Rect area, int clearance) const {
    const Word all = (Word{1} << area.width) - 1;
    for (Point p = area.origin(); p.y < area.bottom(); ++p.y) {
      if ((all & (~space_.word_from(p) | gaps_.word_from(p))) != 0) return false;
    }
    bool is_clear = true;
    open_.for_each_open(area.grown(clearance).intersection(bounds_of(canvas_)),
                        [&](Point /*p*/) { is_clear = false; });
    return is_clear;
  }
  /// Whether this tile beside a way is wall that hides nothing but more wall.
  [[nodiscard]] bool can_widen(Point p, Point outward) const noexcept {
    if (!rock_.is_open(p) || is_gap(p) || tile(p - outward) == Tile::bridge) return false;
    const Point along{outward.y, outward.x};
    return !is_walkable(tile(p + outward)) && !is_walkable(tile(p + outward - along)) &&
           !is_walkable(tile(p + outward + along));
  }
  [[nodiscard]] bool is_gap(Point p) const noexcept { return gaps_.is_open(p); }
  /// Whether a room may have floor here.
  [[nodiscard]] bool has_space(Point p) const noexcept {
    return canvas_.size().contains(p) && space_.is_open(p);
  }

  /// Whether the stamp, moved by `shift`, keeps a wall between itself and all that is walkable. If
  /// it does but lies partly in a lake, it is cut to the dry piece round its tile `keep`.
  bool fit(Stamp& stamp, Point shift, Point keep) {
    const Rect box = stamp.box;
    const Point corner = box.origin() + shift;
    if (!lies_within({corner.x, corner.y, box.width, box.height}, canvas_.size())) return false;
    Word drowned = 0;
    for (int y = 0; y < box.height; ++y) {
      const Word row = (*stamp.floor.row(box.y + y) | *stamp.features.row(box.y + y)) >> box.x;
      if ((row & ~space_.word_from(corner + Point{0, y})) != 0) return false;
      drowned |= row & gaps_.word_from(corner + Point{0, y});
    }
    return drowned == 0 || clip(stamp, shift, keep);
  }

  /// Whether it has wall all round, so that nobody can see into it.
  [[nodiscard]] bool is_hidden(const Stamp& stamp, Point shift) const {
    const Rect box = moved_by(stamp.box, shift);
    return all_tiles(box, [&](Point p) { return has_space(p); }) &&
           all_tiles(box.grown(1), [&](Point p) { return known(tile(p)) == Tile::wall; });
  }

  /// Draws a stamp that fits, and returns its room.
  Room& build(const Stamp& stamp, Point shift) {
    Layout& level = canvas_.layout();
    floor_.clear();
    list_parts(stamp, shift, false, floor_);
    for (const Rect part : floor_) {
      canvas_.fill(part, Tile::floor);
      open_.open(part);
    }
    if (stamp.feature != Tile::wall)
      stamp.features.for_each_open([&](Point p) { canvas_.set(p + shift, stamp.feature); });
    Room& room = level.rooms.emplace_back(Room{roomiest(floor_)});
    const std::size_t first = level.room_parts.size();
    list_parts(stamp, shift, true, level.room_parts);
    take_parts(level, room, first);
    for (const Rect part : level.parts_of(room)) {
      rock_.close(part);
      claim(part);
    }
    return room;
  }

  /// Digs this many tiles from a mouth, as a bridge where they are not rock.
  void dig(Mouth from, int length, Tile kind) {
    for (int n = 1; n <= length; ++n)
      canvas_.set(from.ahead(n), is_gap(from.ahead(n)) ? Tile::bridge : kind);
    const Rect way = Rect::spanning(from.ahead(1), from.ahead(length));
    rock_.close(way);
    claim(way);
    // Bridges keep their distance.
    for (int n = 1; n <= length; ++n) {
      for (int side = -5; side <= 5 && is_gap(from.ahead(n)); ++side) {
        const Point p = from.ahead(n) + from.aside() * side;
        if (canvas_.size().contains(p) && is_gap(p)) rock_.close({p.x, p.y, 1, 1});
      }
    }
  }

  /// False unless the mouth is on floor, and has one or two tiles of free rock and then a lake
  /// ahead.
  bool flood_thin_wall(Mouth from) {
    if (canvas_.get(from.at) != Tile::floor) return false;
    int length = 0;
    for (; rock_.is_open(from.ahead(length + 1)) && !is_gap(from.ahead(length + 1)); ++length) {
      if (length == 2) return false;
    }
    const Point lake = from.ahead(length + 1);
    if (length == 0 || !rock_.is_open(lake)) return false;
    const Rect wall = Rect::spanning(from.ahead(1), from.ahead(length));
    const auto is_no_other = [&](Point p) {
      return !gap_tiles.contains(tile(p)) || tile(p) == tile(lake);
    };
    if (!all_tiles(wall.grown(1), is_no_other)) return false;
    canvas_.fill(wall, tile(lake));
    gaps_.open(wall);
    return true;
  }

  /// False if none can hang here.
  bool hang_door(Point p, Tile kind) {
    if (tile(p) == Tile::bridge || !can_be_door(canvas_, p)) return false;
    canvas_.set(p, kind);
    spare_frame(p);
    return true;
  }

  /// Digs a way through rock with a secret door at each end, which no later way may break into.
  void dig_secret(Mouth from, int length) {
    dig(from, length, Tile::corridor);
    for (const int n : {1, length}) hang_door(from.ahead(n), Tile::secret_door);
    for (int n = 2; n < length; ++n) spare_frame(from.ahead(n));
  }

 private:
  static void list_parts(const Stamp& stamp, Point shift, bool with_features, List<Rect>& parts) {
    PartList list(parts);
    for (int y = stamp.box.y; y < stamp.box.bottom(); ++y) {
      Word row = *stamp.floor.row(y) | (with_features ? *stamp.features.row(y) : 0);
      while (row != 0) {
        const int x = std::countr_zero(row);
        list.add_run(Point{x, y} + shift, std::countr_one(row >> x));
        row &= row + (Word{1} << x);
      }
    }
  }

  /// A large rectangle of floor: the best that is found by going down from each part.
  static Rect roomiest(Slice<const Rect> parts) noexcept {
    Rect best;
    for (const Rect* top = parts.begin(); top != parts.end(); ++top) {
      Rect box = *top;
      for (const Rect* part = top; part != parts.end() && part->y <= box.bottom(); ++part) {
        const int left = larger(box.x, part->x);
        const int width = smaller(box.right(), part->right()) - left;
        if (part->y == box.bottom() && 2 * width > box.width)
          box = {left, box.y, width, box.height + part->height};
        if (box.area() > best.area()) best = box;
      }
    }
    return best;
  }

  /// Lets no way be dug beside this tile.
  void spare_frame(Point p) noexcept {
    if (canvas_.size().contains(p))
      rock_.close(Rect{p.x, p.y, 1, 1}.grown(1).intersection(bounds_of(canvas_)));
  }

  [[nodiscard]] Tile tile(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }

  void claim(Rect area) noexcept { space_.close(area.grown(1).intersection(bounds_of(canvas_))); }

  /// False, with the stamp as it was, if too little of it is dry or it has a pool.
  bool clip(Stamp& stamp, Point shift, Point keep) {
    if (stamp.feature != Tile::wall || is_gap(keep + shift)) return false;
    const Rect box = stamp.box;
    clipped_.reset(stamp.floor.size());
    const auto dry_row = [&](int y) {
      return ~(gaps_.word_from(Point{box.x, y} + shift) << box.x);
    };
    int area = 0;
    for (int y = box.y; y < box.bottom(); ++y) {
      *clipped_.row(y) = *stamp.floor.row(y) & dry_row(y);
      area += count_ones(*stamp.floor.row(y));
    }
    find_regions(clipped_, pieces_);
    const int piece = pieces_.at(keep);
    if (pieces_[piece].area < larger(12, area * 2 / 5)) return false;
    keep_region(clipped_, pieces_, piece);
    stamp.floor.swap(clipped_);
    stamp.box = pieces_[piece].bounds;
    for (int y = box.y; y < box.bottom(); ++y) {
      const Word row = *stamp.floor.row(y);
      *stamp.features.row(y) &= dry_row(y) & row << 1 & row >> 1;
    }
    return true;
  }

  C& canvas_;
  /// What was walkable at first, and the floors since.
  BitRows open_;
  /// Where a way may be dug, and where a room may be.
  BitRows rock_;
  BitRows space_;
  BitRows gaps_;
  BitRows clipped_;
  Regions pieces_;
  List<Rect> floor_;
};

}  // namespace delvekit::detail
