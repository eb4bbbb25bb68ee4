// What the digger knows of each tile: whether it is open, and in which directions it may be dug.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/passes/survey.hpp>
#include <delvekit/query/rule.hpp>

#include "site.hpp"

namespace delvekit::detail {

struct Digging {
  /// Which of the tiles that are not walkable may be dug.
  TileRule may_dig = any_tile;
  /// By default corridor in a level with rooms, and otherwise floor.
  std::optional<Tile> tile{};
  /// Whether the opening in a room's wall gets a door.
  bool doors = true;
  /// Above 0 a tunnel wanders, and each wall beside it crumbles with this chance.
  double roughness = 0;
  /// Whether it goes out of its way to use what is open, and not to dig one wall away from it.
  bool tidy = false;
};

/// A byte of marks for each tile, with a forbidden margin in place of range checks.
class DigMap {
 public:
  static constexpr unsigned open = 1;
  static constexpr unsigned not_north_south = 2;  // it should not be dug in these directions
  static constexpr unsigned not_west_east = 4;
  static constexpr unsigned spared = not_north_south | not_west_east;
  static constexpr unsigned border = 8;
  static constexpr unsigned forbidden = 16;
  // The bits above are the search's.

  template <AnyCanvas C>
  DigMap(const C& canvas, const Digging& how)
      : size_(canvas.size()), stride_(std::ptrdiff_t{size_.width} + 1), marks_(canvas.arena()) {
    const std::int64_t padded = stride_ * (std::int64_t{size_.height} + 2);
    if (padded >= 0xFFFFFFFF) fail("a ", size_, " grid is too large to dig in");
    marks_.resize(padded);
    const int width = canvas.width();
    const int height = canvas.height();
    const bool maze = how.roughness <= 0 && is_maze(canvas);
    const bool all_allowed = how.may_dig.kinds() != nullptr && *how.may_dig.kinds() == any_tile;
    Buffer<std::uint8_t> allowed(all_allowed ? 0 : width, canvas.arena());
    // The border is no way round a mask or round kept tiles.
    const bool shaped = !canvas.layout().kept.empty() || !canvas.layout().outside.empty();
    const unsigned edge = shaped ? border | forbidden : border;
    marks_.fill_bytes(forbidden);
    for (int y = 0; y < height; ++y) {
      const Tile* const tiles = canvas.tile_memory().row(y);
      std::uint8_t* const row = &marks_[index_of({0, y})];
      TileRule(walkable).test_row({0, y}, tiles, width, row);
      if (!all_allowed) {
        how.may_dig.test_row({0, y}, tiles, width, allowed.data());
        for (int x = 0; x < width; ++x)
          row[x] |= static_cast<std::uint8_t>(forbidden * (1U ^ (row[x] | allowed[x])));
      }
      for (int x = 0; maze && y % 2 == 0 && x < width; x += 2) row[x] |= spared;
      const int skip = y == 0 || y == height - 1 ? 1 : larger(1, width - 1);
      for (int x = 0; x < width; x += skip) mark_solid({x, y}, edge);
    }
    for (const Room& room : canvas.layout().rooms) {
      const Rect walls = room.bounds.grown(1);
      for (int x = walls.x; x < walls.right(); ++x) {
        for (const int y : {walls.y, walls.bottom() - 1}) mark_solid({x, y}, not_west_east);
      }
      for (int y = walls.y; y < walls.bottom(); ++y) {
        for (const int x : {walls.x, walls.right() - 1}) mark_solid({x, y}, not_north_south);
      }
    }
    for_each_fixed(canvas.layout(), size_, [&](Rect area) {
      for_each_point(area, [&](Point p) { mark_solid(p, forbidden); });
    });
    for_each_door(canvas, canvas.arena(), [&](Point door) { spare_around(door); });
  }

  [[nodiscard]] std::uint8_t* data() noexcept { return marks_.data(); }
  std::uint8_t& operator[](Point p) noexcept { return marks_[index_of(p)]; }
  /// What to add to an index for a step in each Direction.
  [[nodiscard]] std::array<std::ptrdiff_t, 4> steps() const noexcept {
    return {-stride_, 1, stride_, -1};
  }

  [[nodiscard]] std::ptrdiff_t index_of(Point p) const noexcept {
    return (p.y + std::ptrdiff_t{1}) * stride_ + p.x;
  }
  [[nodiscard]] Point point_of(std::ptrdiff_t tile) const noexcept {
    const auto index = static_cast<std::uint32_t>(tile);
    const auto stride = static_cast<std::uint32_t>(stride_);
    return {static_cast<int>(index % stride), static_cast<int>(index / stride) - 1};
  }

  void spare_around(Point p) noexcept {
    for (const Direction side : directions) mark_solid(p + offset(side), spared);
  }

 private:
  void mark_solid(Point p, unsigned marks) noexcept {
    if (!size_.contains(p)) return;
    std::uint8_t& tile = marks_[index_of(p)];
    tile = static_cast<std::uint8_t>(tile | (marks & ((tile & open) - 1)));
  }

  Size size_;
  std::ptrdiff_t stride_;
  Buffer<std::uint8_t> marks_;
};

}  // namespace delvekit::detail
