// What the digger knows of each tile: whether it is open, and in which directions it may be dug.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/grid/canvas.hpp>
#include <delvekit/query/rule.hpp>

#include "level_editor.hpp"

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
  /// If set, only the tiles that have no use here may be dug.
  const TileUses* area = nullptr;
};

/// The tiles and their uses, boiled down to a byte each that leaves room for the search's own
/// marks. It has a forbidden margin in place of range checks.
class DigMap {
 public:
  static constexpr unsigned open = 1;
  // A room's wall should be crossed, and not dug along.
  static constexpr auto not_north_south = static_cast<unsigned>(Use::side_wall);
  static constexpr auto not_west_east = static_cast<unsigned>(Use::end_wall);
  static constexpr unsigned spared = not_north_south | not_west_east;
  static constexpr auto border = static_cast<unsigned>(Use::border);
  static constexpr unsigned forbidden = 16;
  // The bits above are the search's.

  template <AnyCanvas C>
  DigMap(const C& canvas, const Digging& how)
      : size_(canvas.size()), stride_(std::ptrdiff_t{size_.width} + 1), marks_(canvas.arena()) {
    const std::int64_t padded = stride_ * (std::int64_t{size_.height} + 2);
    if (padded >= 0xFFFFFFFF) fail("a ", size_, " grid is too large to dig in");
    marks_.resize(padded + 2 * wide_bytes);
    marks_.fill_bytes(forbidden);
    const int width = canvas.width();
    const bool maze = how.roughness <= 0 && keeps_to_cells(canvas, canvas.layout());
    const bool all_allowed = how.may_dig.kinds() != nullptr && *how.may_dig.kinds() == any_tile;
    // The border is no way round a mask or round kept tiles.
    const bool shaped = !canvas.layout().kept.empty() || !canvas.layout().outside.empty();
    const Use barred = shaped ? Use::fixed | Use::border : Use::fixed;
    const TileUses uses(canvas);
    Buffer<std::uint8_t> allowed(width + std::int64_t{wide_bytes}, canvas.arena());
    allowed.fill_bytes(1);
    for (int y = 0; y < canvas.height(); ++y) {
      const Use* const used_row = uses.row(y);
      const Use* const area_row = how.area != nullptr ? how.area->row(y) : used_row;
      const Use off_limits = how.area != nullptr ? Use::any : Use::none;
      const std::uint8_t* const allowed_row = allowed.data();
      std::uint8_t* const row = &marks_[index_of({0, y})];
      TileRule(walkable).test_row({0, y}, canvas.tile_memory().row(y), width, row);
      if (!all_allowed)
        how.may_dig.test_row({0, y}, canvas.tile_memory().row(y), width, allowed.data());
      const Word posts = maze && y % 2 == 0 ? 0x0001000100010001 * spared : 0;
      for (std::ptrdiff_t x = 0; x < width; x += wide_bytes) {
        const WideWord used = load_wide(used_row + x);
        const WideWord bars = (used & static_cast<Word>(barred) * ones) |
                              (load_wide(area_row + x) & static_cast<Word>(off_limits) * ones) |
                              (load_wide(allowed_row + x) ^ ones);
        const WideWord solid = (used & (spared | border) * ones) |
                               (used >> frame_bit & ones) * spared |
                               have_any(bars, Use::any) * forbidden;
        const WideWord is_open = load_wide(row + x) & ones;
        store_wide(row + x, is_open | (solid & ((is_open ^ ones) * 0xFF)) | posts);
      }
      // The last word ran over the margin.
      store_wide(row + width, WideWord{} + forbidden * ones);
    }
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
  static constexpr int frame_bit = std::countr_zero(static_cast<unsigned>(Use::frame));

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
