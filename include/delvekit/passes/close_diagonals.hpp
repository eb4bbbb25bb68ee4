// CloseDiagonals closes the gaps through which a player who moves 8 ways could slip.
//
//     ..#..      ..#..
//     ..#..  ->  ..#..      A gap is two walkable tiles that meet at a corner, between two that are
//     ##...      ###..      not. Time is linear in the map.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "detail/level_editor.hpp"
#include "detail/room_shape.hpp"
#include "detail/secret_doors.hpp"

namespace delvekit {

namespace detail {

/// Lists the north-west tile of each block of 2x2 that is a gap.
inline Buffer<Point> find_diagonals(const Canvas& canvas) {
  const BitRows open = bits_of<walkable>(canvas);
  Buffer<Point> found(canvas.arena());
  for (int y = 0; y + 1 < canvas.height(); ++y) {
    for (int word = 0; word < open.words(); ++word) {
      const auto to_east = [=](const Word* row) { return row[word] >> 1 | row[word + 1] << 63; };
      const Word here = open.row(y)[word];
      const Word south = open.row(y + 1)[word];
      Word gaps =
          (here ^ south) & (here ^ to_east(open.row(y))) & (south ^ to_east(open.row(y + 1)));
      for (; gaps != 0; gaps &= gaps - 1) found.push_back({64 * word + std::countr_zero(gaps), y});
    }
  }
  return found;
}

/// A change may make a new gap beside it. No tile changes twice, so that comes to an end.
template <AnyCanvas C>
class DiagonalCloser {
 public:
  DiagonalCloser(C& canvas, Buffer<Point>& blocks)
      : canvas_(canvas),
        editor_(canvas),
        blocks_(blocks),
        lost_(canvas.size(), canvas.arena()),
        changed_(canvas.size(), canvas.arena()),
        zones_(canvas.arena()) {}

  void close_all() {
    for (std::size_t next = 0; next < blocks_.size(); ++next) {
      const std::optional<Gap> gap = gap_at(blocks_[next]);
      if (gap && (block_one(*gap) || open_one(*gap) || move_one(*gap))) canvas_.step();
    }
    trim_rooms(canvas_, canvas_.layout(), lost_);
  }

 private:
  struct Gap {
    std::array<Point, 2> open;
    std::array<Point, 2> solid;
  };

  [[nodiscard]] bool is_open(Point p) const noexcept { return is_walkable(canvas_.get(p)); }

  [[nodiscard]] std::optional<Gap> gap_at(Point p) const noexcept {
    const std::array falling{p, p + Point{1, 1}};
    const std::array rising{p + Point{1, 0}, p + Point{0, 1}};
    const bool falls = is_open(p);
    if (is_open(falling[1]) != falls || is_open(rising[0]) == falls || is_open(rising[1]) == falls)
      return std::nullopt;
    return falls ? Gap{falling, rising} : Gap{rising, falling};
  }

  [[nodiscard]] bool may_change(Point p) const noexcept {
    return canvas_.interior().contains(p) && !editor_.has(p, Use::landmark | Use::frame) &&
           !changed_.is_open(p);
  }

  /// The best way, since it changes no route.
  bool block_one(const Gap& gap) {
    for (const Point p : gap.open) {
      if (!may_change(p) || !editor_.round(p).is_simple()) continue;
      // It takes after what is beside it, and is wall if either is.
      change(
          p,
          known(editor_.tile(gap.solid[gap_tiles.contains(editor_.tile(gap.solid[0])) ? 1 : 0])));
      lost_.flip(p);
      return true;
    }
    return false;
  }

  /// Where routes need both tiles, the gap becomes a way.
  bool open_one(const Gap& gap) {
    return open(gap.solid[0], gap.open[0]) || open(gap.solid[1], gap.open[0]);
  }

  /// Else the bend of a passage moves to the other corner of its block.
  bool move_one(const Gap& gap) {
    for (const std::size_t i : {0U, 1U}) {
      const Point p = gap.open[i];
      const Point away = p + (p - gap.open[1 - i]);
      if (may_change(p) && open(away, p) && block_one(gap)) return true;
    }
    return false;
  }

  /// Only if all that is open beside it is in the zone of the tile `like`, so that no lock or
  /// secret door gets a way round.
  bool open(Point p, Point like) {
    if (!may_change(p) || is_open(p)) return false;
    const int zone = zone_of(like);
    int exits = 0;
    for (const Direction side : directions) {
      if (!is_open(p + offset(side))) continue;
      if (zone == no_region || zone_of(p + offset(side)) != zone) return false;
      ++exits;
    }
    if (exits == 0 || (canvas_.layout().structure.exact && !give_to_room(p, like))) return false;
    change(p, editor_.tile(p) == Tile::water ? Tile::shallows : Tile::floor);
    zone_of(p) = zone;
    return true;
  }

  /// On an exact level a tile opens only as part of a room, and if it touches nothing else.
  bool give_to_room(Point p, Point like) {
    Layout& level = canvas_.layout();
    const int index = level.room_at(like);
    const Rect tile{p.x, p.y, 1, 1};
    const auto is_own = [&](Point it) { return !is_open(it) || level.room_at(it) == index; };
    if (index == no_room || !all_tiles(tile.grown(1), is_own)) return false;
    Room& room = level.rooms[static_cast<std::size_t>(index)];
    const Slice<const Rect> parts = level.parts_of(room);
    List<Rect> before(parts.begin(), parts.end(), level.arena());
    before.push_back(tile);
    const std::size_t first = level.room_parts.size();
    list_parts(
        bounding(room.box(), tile), [&](Point it) { return covers(before, it); }, level.room_parts);
    take_parts(level, room, first);
    return true;
  }

  int& zone_of(Point p) {
    if (zones_.empty()) {
      const Regions found = regions_without_secrets(canvas_.unwatched(), true);
      zones_.resize(canvas_.size().area());
      zones_.fill_bytes(0xFF);
      for (int y = 0; y < canvas_.height(); ++y) {
        int* const row = &zones_[std::int64_t{y} * canvas_.width()];
        for (const Regions::Run& run : found.runs(y)) {
          for (int x = run.x; x < run.end; ++x) row[x] = run.region;
        }
      }
    }
    return zones_[std::int64_t{p.y} * canvas_.width() + p.x];
  }

  void change(Point p, Tile tile) {
    canvas_.set(p, tile);
    changed_.flip(p);
    for (const Point step : {Point{0, 0}, {-1, 0}, {0, -1}, {-1, -1}}) blocks_.push_back(p + step);
  }

  C& canvas_;
  LevelEditor<C> editor_;
  Buffer<Point>& blocks_;
  BitRows lost_;
  BitRows changed_;
  /// For each tile, its region when locks and secret doors are shut. It is empty until needed.
  Buffer<int> zones_;
};

}  // namespace detail

/// It blocks one of the two tiles if no route needs it, and otherwise opens a way between them or
/// moves one aside. No lock or secret door gets a way round. A gap stays only where kept tiles,
/// doors or points of the layout leave no such choice.
struct CloseDiagonals {
  template <AnyCanvas C>
  void apply(C& canvas) const {
    canvas.phase("diagonals");
    if (detail::Context* const context = canvas.context(); context != nullptr) {
      context->mend.include(
          {detail::Mend::Scope::tiles, [](Canvas& dug) { CloseDiagonals{}.apply(dug); }});
    }
    detail::Buffer<Point> gaps = detail::find_diagonals(canvas.unwatched());
    if (!gaps.empty()) detail::DiagonalCloser<C>(canvas, gaps).close_all();
  }
};

}  // namespace delvekit
