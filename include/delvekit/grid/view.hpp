// A grid laid over an array that the game owns.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include <delvekit/core/requirements.hpp>

#include "concepts.hpp"
#include "rows.hpp"

namespace delvekit {

/// Translates between the game's cells and tiles, with `Tile read(const Cell&)` and, unless the
/// view is only queried, `void write(Cell&, Tile)`. `write` sets only the fields that it wants to.
template <class C, class Cell>
concept CellCodec = requires(const C& codec, const Cell& cell) {
  { codec.read(cell) } -> std::convertible_to<Tile>;
};

/// The codec for an array of `Tile`.
struct PlainTiles {
  static constexpr Tile read(Tile cell) noexcept { return cell; }
  static constexpr void write(Tile& cell, Tile tile) noexcept { cell = tile; }
};

/// The codec for cells with a `Tile` member: `dk::TileField<&Cell::tile>{}`.
template <auto Member>
  requires std::is_member_object_pointer_v<decltype(Member)>
struct TileField {
  static constexpr Tile read(const auto& cell) noexcept { return cell.*Member; }
  static constexpr void write(auto& cell, Tile tile) noexcept { cell.*Member = tile; }
};

/// A codec made of two functions: `dk::Codec{read, write}`.
template <class Read, class Write>
struct Codec {
  Read read;
  Write write;
};
template <class Read, class Write>
Codec(Read, Write) -> Codec<Read, Write>;

/// The view owns nothing and is cheap to copy. Rows lie one after another in the array.
template <class Cell, CellCodec<Cell> C = PlainTiles>
class GridView {
  static constexpr bool writable = !std::is_const_v<Cell> && requires(const C& codec, Cell& cell) {
    codec.write(cell, Tile::wall);
  };

 public:
  /// Rows with no gap between them. A bad size or a null pointer raises Error.
  GridView(Cell* cells, Size size, C codec = {}) : GridView(cells, size, size.width, codec) {}

  /// `stride` is the number of cells from the start of one row to the start of the next.
  GridView(Cell* cells, Size size, std::ptrdiff_t stride, C codec = {})
      : cells_(cells), size_(size), stride_(stride), codec_(codec) {
    detail::require_possible(size);
    Requirements("GridView")
        .that(cells != nullptr || size.area() == 0, "the cells are a null pointer")
        .that(stride >= size.width, "stride is ", stride, "; it must be at least the width, ",
              size.width)
        .enforce();
  }

  /// A view of part of this one, whose (0, 0) is the top left of `area`.
  [[nodiscard]] GridView part(Rect area) const {
    if (!bounds_of(*this).contains(area)) {
      fail("GridView: the ", area.size(), " part at ", area.origin(), " leaves the ", size_,
           " view");
    }
    return {area.empty() ? cells_ : cell(area.origin()), area.size(), stride_, codec_};
  }

  [[nodiscard]] int width() const noexcept { return size_.width; }
  [[nodiscard]] int height() const noexcept { return size_.height; }
  [[nodiscard]] Size size() const noexcept { return size_; }

  /// Outside the view is wall.
  [[nodiscard]] Tile get(Point p) const {
    return size_.contains(p) ? Tile{codec_.read(*cell(p))} : Tile::wall;
  }

  /// Outside the view is an error.
  void set(Point p, Tile tile) const
    requires writable
  {
    detail::require_inside("set", p, size_);
    codec_.write(*cell(p), tile);
  }

  // Fast paths, as grid/concepts.hpp describes them. They test no ranges.

  [[nodiscard]] TileMemory<Cell> tile_memory() const noexcept
    requires std::same_as<C, PlainTiles>
  {
    return {cells_, stride_};
  }
  void read_row(Point from, std::span<Tile> tiles) const {
    const Cell* next = cell(from);
    for (Tile& tile : Slice<Tile>(tiles)) tile = codec_.read(*next++);
  }
  void write_row(int y, std::span<const Tile> tiles) const
    requires writable
  {
    Cell* next = cell({0, y});
    for (const Tile tile : Slice<const Tile>(tiles)) codec_.write(*next++, tile);
  }

 private:
  [[nodiscard]] Cell* cell(Point p) const noexcept { return cells_ + p.y * stride_ + p.x; }

  Cell* cells_;
  Size size_;
  std::ptrdiff_t stride_;
  C codec_;
};

}  // namespace delvekit
