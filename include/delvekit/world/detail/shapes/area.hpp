// The part of a level that a generator is to fill, as the uses of its tiles.
//
//     no use         the generator's to fill: *free*
//     Use::point     stays floor, and the level runs through it
//     Use::kept      stays as it is
//     Use::outside   solid, except on the way to an entrance
#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <span>

#include <delvekit/passes/tile_uses.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit::detail {

inline bool is_free(const TileUses& area, Point p) noexcept { return area.at(p) == Use::none; }

/// Whether the level may run here.
inline bool is_within(const TileUses& area, Point p) noexcept { return !area.is_fixed(p); }

/// Calls `visit(point)` for the free tiles with odd x and y inside a frame that starts at even
/// ones.
template <class Visit>
void for_each_free_cell(const TileUses& area, Rect frame, Visit visit) {
  for (int y = frame.y + 1; y < frame.bottom() - 1; y += 2) {
    const Use* const uses = area.row(y);
    for (int x = frame.x + 1; x < frame.right() - 1; x += 2) {
      if (uses[x] == Use::none) visit(Point{x, y});
    }
  }
}

/// Some tiles of an area as a grid for the queries: floor where they are.
class AreaView {
 public:
  /// The tiles that have one of these uses.
  static AreaView with(const TileUses& area, Use any_of) noexcept { return {area, any_of, 0}; }
  /// The tiles where the level may run.
  static AreaView within(const TileUses& area) noexcept { return {area, Use::fixed, ones}; }

  [[nodiscard]] int width() const noexcept { return area_.size().width; }
  [[nodiscard]] int height() const noexcept { return area_.size().height; }
  [[nodiscard]] Tile get(Point p) const noexcept { return static_cast<Tile>(eight_from(p) & 1); }

  void read_row(Point from, std::span<Tile> tiles) const noexcept {
    Tile* to = tiles.data();
    const Tile* const end = to + tiles.size();
    for (; end - to >= 8; to += 8, from.x += 8) store_word(to, eight_from(from));
    for (; to != end; ++from.x) *to++ = get(from);
  }

 private:
  AreaView(const TileUses& area, Use uses, Word flip) noexcept
      : area_(area), uses_(uses), flip_(flip) {}

  [[nodiscard]] Word eight_from(Point p) const noexcept {
    return have_any(load_word(area_.row(p.y) + p.x), uses_) ^ flip_;
  }

  const TileUses& area_;
  Use uses_;
  Word flip_;
};

/// Calls `visit(run)` for each stretch of floor in a row, in reading order. The grid has only floor
/// and wall, as a mask's tiles and an AreaView do.
template <ReadableGrid G, std::invocable<Rect> Visit>
void for_each_run(const G& grid, Arena arena, Visit visit) {
  const Size size = size_of(grid);
  Buffer<Tile> spare(size.width, arena);
  for (int y = 0; y < size.height && size.width > 0; ++y) {
    const Tile* const row = delvekit::read_row(grid, {0, y}, spare);
    const auto next = [&](Tile tile, int from) {
      const void* found = std::memchr(row + from, static_cast<int>(tile),
                                      static_cast<std::size_t>(size.width - from));
      return found != nullptr ? static_cast<int>(static_cast<const Tile*>(found) - row)
                              : size.width;
    };
    for (int x = next(Tile::floor, 0), end = 0; x < size.width; x = next(Tile::floor, end)) {
      end = next(Tile::wall, x);
      visit(Rect{x, y, end - x, 1});
    }
  }
}

/// A copy in an arena.
inline TileUses copy_of(const TileUses& area, Arena arena) {
  TileUses copy(area.size(), arena);
  std::memcpy(copy.row(0), area.row(0), static_cast<std::size_t>(area.size().area()));
  return copy;
}

}  // namespace delvekit::detail
