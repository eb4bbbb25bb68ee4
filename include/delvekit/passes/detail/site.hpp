// What the passes know of the level that they work on: which tiles to leave alone, and which can
// change without making or breaking a route.
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/words.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/survey.hpp>

namespace delvekit::detail {

/// Whether the level has no rooms and nothing open where both x and y are even.
template <AnyCanvas C>
bool is_maze(const C& canvas) {
  if (!canvas.layout().rooms.empty()) return false;
  for (int y = 0; y < canvas.height(); y += 2) {
    const Tile* const row = canvas.tile_memory().row(y);
    for (int x = 0; x < canvas.width(); x += 2) {
      if (is_walkable(row[x])) return false;
    }
  }
  return true;
}

/// What a new passage is made of.
inline Tile passage_tile(const Layout& level) noexcept {
  return level.rooms.empty() ? Tile::floor : Tile::corridor;
}

/// A share of a count, to the nearest whole number. It is worked out in integers.
constexpr std::size_t share_of(std::size_t count, double share) noexcept {
  const auto parts = static_cast<std::uint64_t>(static_cast<std::int64_t>(share * 0x1p31));
  return static_cast<std::size_t>((count * parts + (std::uint64_t{1} << 30)) >> 31);
}

/// Asked once for each of `count` things, it says yes to `wanted` of them, any set being as likely
/// as another. Unlike a shuffle it lets them be visited in the order in which they lie in memory.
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

/// The eight tiles round one.
class Surroundings {
 public:
  /// `p` is inside the border.
  Surroundings(TileMemory<Tile> tiles, Point p) noexcept {
    const Tile* const above = tiles.row(p.y - 1) + p.x;
    const Tile* const level = above + tiles.stride;
    const Tile* const below = level + tiles.stride;
    const auto at = [](Tile tile, int place) { return static_cast<Word>(tile) << 8 * place; };
    open_ = pack_bits(TileMatcher(walkable)(at(above[0], 0) | at(above[1], 1) | at(level[1], 2) |
                                            at(below[1], 3) | at(below[0], 4) | at(below[-1], 5) |
                                            at(level[-1], 6) | at(above[-1], 7)));
  }

  [[nodiscard]] bool all_open() const noexcept { return open_ == 0xFF; }
  [[nodiscard]] unsigned exits() const noexcept {
    return count_bits((open_ & 5) | (open_ >> 3 & 10));
  }
  /// The open tiles form one unbroken arc, so no route needs the middle one and none is made by it.
  [[nodiscard]] bool one_arc() const noexcept {
    const unsigned begins = open_ & ~(open_ << 1 | open_ >> 7);
    return exits() != 0 && begins != 0 && (begins & (begins - 1)) == 0;
  }

 private:
  /// A bit for each walkable one, clockwise from the north.
  unsigned open_;
};

/// A byte of marks for each tile, made from the level as the pass finds it.
template <AnyCanvas C>
class Site {
 public:
  static constexpr unsigned room = 1;
  static constexpr unsigned room_wall = 2;
  /// The border, and each point and fixed tile of the layout. These never change.
  static constexpr unsigned landmark = 4;
  /// A door or a lock, and the tiles that make it one.
  static constexpr unsigned fixture = 8;
  /// For the pass's own use.
  static constexpr unsigned chosen = 16;

  explicit Site(C& canvas) : canvas_(canvas), marks_(canvas.size().area(), canvas.arena()) {
    marks_.fill_bytes(0);
    const Layout& level = canvas.layout();
    for (const Room& each : level.rooms) {
      mark(each.bounds, room);
      mark_edge(each.bounds.grown(1), room_wall);
    }
    mark_edge(bounds_of(canvas), landmark);
    for_each_fixed(level, canvas.size(), [&](Rect area) { mark(area, landmark); });
    mark(level.start, landmark);
    for (const Key& key : level.keys) mark(key.at, landmark);
    for (const Marker& marker : level.markers) mark(marker.at, landmark);
    for (const Lock& lock : level.locks) {
      if (!canvas.size().contains(lock.at)) continue;
      mark(lock.at, landmark);
      mark(Rect{lock.at.x - 1, lock.at.y - 1, 3, 3}, fixture);
    }
    for_each_door(canvas, canvas.arena(), [&](Point door) { mark_door(door); });
    for (const auto& opening : {level.entrance, level.exit}) {
      if (opening) mark(*opening, landmark);
    }
  }

  [[nodiscard]] C& canvas() const noexcept { return canvas_; }
  /// `p` is on the canvas, here and in the next two.
  [[nodiscard]] Tile tile(Point p) const noexcept { return canvas_.tile_memory().row(p.y)[p.x]; }
  [[nodiscard]] bool has(Point p, unsigned any_of) const noexcept {
    return (marks_[index_of(p)] & any_of) != 0;
  }
  /// Whether this is a walkable tile that can be made solid and leave every route as it is.
  [[nodiscard]] bool can_block(Point p) const noexcept {
    if (has(p, landmark | fixture) || !is_walkable(tile(p))) return false;
    const Surroundings around = round(p);
    return around.all_open() || around.one_arc();
  }
  /// `p` is inside the border.
  [[nodiscard]] Surroundings round(Point p) const noexcept { return {canvas_.tile_memory(), p}; }

  void mark(Point p, unsigned marks) noexcept {
    if (canvas_.size().contains(p)) marks_[index_of(p)] |= static_cast<std::uint8_t>(marks);
  }
  void mark_door(Point door) noexcept {
    mark(door, fixture);
    for (const Direction side : directions) mark(door + offset(side), fixture);
  }

 private:
  [[nodiscard]] std::ptrdiff_t index_of(Point p) const noexcept {
    return std::ptrdiff_t{p.y} * canvas_.width() + p.x;
  }

  void mark(Rect area, unsigned marks) noexcept {
    area = area.intersection(bounds_of(canvas_));
    for (int y = area.y; y < area.bottom() && area.width > 0; ++y) {
      std::uint8_t* const row = &marks_[index_of({area.x, y})];
      int x = 0;
      for (; x + 8 <= area.width; x += 8) store_word(row + x, load_word(row + x) | marks * ones);
      for (; x < area.width; ++x) row[x] |= static_cast<std::uint8_t>(marks);
    }
  }

  void mark_edge(Rect area, unsigned marks) noexcept {
    for (const int y : {area.y, area.bottom() - 1}) mark(Rect{area.x, y, area.width, 1}, marks);
    for (int y = area.y + 1; y < area.bottom() - 1; ++y) {
      mark(Point{area.x, y}, marks);
      mark(Point{area.right() - 1, y}, marks);
    }
  }

  C& canvas_;
  Buffer<std::uint8_t> marks_;
};

}  // namespace delvekit::detail
