// What the passes share: a level with the uses of its tiles, and whether a route needs a tile.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/tile_uses.hpp>
#include <delvekit/query/structure_of.hpp>

#include "exact.hpp"

namespace delvekit::detail {

/// What a new passage is made of.
inline Tile passage_tile(const Layout& level) noexcept {
  const bool is_maze = level.structure.kind == LevelKind::maze && !level.prefabs.empty();
  return !has_rooms(level) || is_maze ? Tile::floor : Tile::corridor;
}

/// The one walkable tile beside this one, if it has just one.
template <ReadableGrid G>
std::optional<Point> only_exit(const G& grid, Point p) {
  std::optional<Point> found;
  for (const Direction side : directions) {
    if (!is_walkable(tile_at(grid, p + offset(side)))) continue;
    if (found) return std::nullopt;
    found = p + offset(side);
  }
  return found;
}

/// A copy of the level with wall on each lock and shortcut. Its regions are the zones between them.
template <AnyCanvas C>
Grid with_locks_shut(const C& canvas) {
  Grid shut(canvas.width(), canvas.height(), canvas.arena());
  copy_rows(canvas, shut.tile_memory());
  for_each_gate(canvas.layout(), [&](Point gate) {
    if (shut.size().contains(gate)) shut.set(gate, Tile::wall);
  });
  return shut;
}

/// A share of a count, to the nearest whole number. It is worked out in integers.
constexpr std::size_t share_of(std::size_t count, double share) noexcept {
  const auto parts = static_cast<std::uint64_t>(static_cast<std::int64_t>(share * 0x1p31));
  return static_cast<std::size_t>((count * parts + (std::uint64_t{1} << 30)) >> 31);
}

/// Knuth's selection sampling: asked once for each of `count` things, it says yes to `wanted` of
/// them, any set being as likely as another. Unlike a shuffle it lets them be visited in the order
/// in which they lie in memory.
struct SelectionSampler {
  std::size_t count;
  std::size_t wanted;

  bool draw(Rng& rng) noexcept {
    const bool won = wanted == count || (wanted != 0 && rng.below(count) < wanted);
    --count;
    wanted -= won ? 1 : 0;
    return won;
  }
};

/// The next tile of a growing patch: the older of two picks, which keeps the patch round.
inline Point take_from_rim(Buffer<Point>& rim, Rng& rng) noexcept {
  const std::size_t one = rng.below(rim.size());
  Point& place = rim[smaller(one, rng.below(rim.size()))];
  const Point p = place;
  place = rim.pop_back();
  return p;
}

/// The eight tiles round one.
class Surroundings {
 public:
  /// `p` is inside the border.
  DELVEKIT_INLINE Surroundings(TileMemory<Tile> tiles, Point p) noexcept {
    const Tile* const above = tiles.row(p.y - 1) + p.x;
    const Tile* const level = above + tiles.stride;
    const Tile* const below = level + tiles.stride;
    const auto at = [](Tile tile, int place) { return static_cast<Word>(tile) << 8 * place; };
    open_ = pack_bits(TileMatcher(walkable).match_any(
        at(above[0], 0) | at(above[1], 1) | at(level[1], 2) | at(below[1], 3) | at(below[0], 4) |
        at(below[-1], 5) | at(level[-1], 6) | at(above[-1], 7)));
  }

  [[nodiscard]] bool all_open() const noexcept { return open_ == 0xFF; }
  [[nodiscard]] bool none_open() const noexcept { return open_ == 0; }
  [[nodiscard]] unsigned exits() const noexcept {
    return count_bits((open_ & 5) | (open_ >> 3 & 10));
  }
  /// The open tiles form one unbroken arc, so no route needs the middle one and none is made by it.
  [[nodiscard]] DELVEKIT_INLINE bool one_arc() const noexcept {
    const unsigned begins = open_ & ~(open_ << 1 | open_ >> 7);
    return exits() != 0 && begins != 0 && (begins & (begins - 1)) == 0;
  }
  /// The same, but an open corner that touches no open side does not count, since no step leads
  /// there.
  [[nodiscard]] bool is_simple() const noexcept {
    const auto ahead = [this](int places) { return open_ >> places | open_ << (8 - places); };
    const unsigned ends = open_ & 0x55 & ~(ahead(1) & ahead(2));
    return ends != 0 && (ends & (ends - 1)) == 0;
  }

 private:
  /// A bit for each walkable one, clockwise from the north.
  unsigned open_;
};

/// The level that a pass works on, with the uses that its tiles had when the pass began. The aisles
/// of an exact level count as frames.
template <AnyCanvas C>
class LevelEditor {
 public:
  explicit LevelEditor(C& canvas) : canvas_(canvas), uses_(canvas) {
    if (!canvas.layout().structure.exact) return;
    Aisles(canvas.unwatched()).find().for_each_open([&](Point p) { uses_.add(p, Use::frame); });
  }

  [[nodiscard]] C& canvas() const noexcept { return canvas_; }
  /// `p` is on the canvas, here and in the next two.
  [[nodiscard]] Tile tile(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }
  [[nodiscard]] bool has(Point p, Use any_of) const noexcept {
    return (static_cast<unsigned>(uses_.row(p.y)[p.x]) & static_cast<unsigned>(any_of)) != 0;
  }
  /// Whether this is a walkable tile that can be made solid and leave every route as it is.
  [[nodiscard]] DELVEKIT_INLINE bool can_block(Point p) const noexcept {
    if (has(p, Use::landmark | Use::frame) || !is_walkable(tile(p))) return false;
    const Surroundings around = round(p);
    return around.all_open() || around.one_arc();
  }
  /// `p` is inside the border.
  [[nodiscard]] DELVEKIT_INLINE Surroundings round(Point p) const noexcept {
    return {canvas_.tile_memory(), p};
  }

  /// Puts a door in this opening, if it is a doorway and touches no other door.
  void hang_door(Point p, Tile kind = Tile::door) {
    if (!can_be_door(canvas_, p)) return;
    canvas_.set(p, kind);
    uses_.add_door(p);
  }

 private:
  C& canvas_;
  TileUses uses_;
};

}  // namespace delvekit::detail
