// The storage policies of BasicGrid. A policy is a grid that may assume its points are in range.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/core/requirements.hpp>

#include "concepts.hpp"

namespace delvekit {

namespace detail {

/// Zeroed rows of bytes, `PerByte` tiles to each. One that was moved from is 0x0.
template <class Byte, int PerByte>
class HeapRows {
 public:
  HeapRows() = default;
  HeapRows(Size size, Arena arena) : size_(size), bytes_(arena) {
    require_possible(size);
    bytes_.resize(stride() * std::int64_t{size.height});
    bytes_.fill_bytes(0);
  }
  HeapRows(const HeapRows&) = default;
  HeapRows(HeapRows&& other) noexcept
      : size_(std::exchange(other.size_, {})), bytes_(std::move(other.bytes_)) {}
  HeapRows& operator=(HeapRows other) noexcept {
    size_ = other.size_;
    bytes_.swap(other.bytes_);
    return *this;
  }
  ~HeapRows() = default;

  [[nodiscard]] int width() const noexcept { return size_.width; }
  [[nodiscard]] int height() const noexcept { return size_.height; }

 protected:
  [[nodiscard]] std::ptrdiff_t stride() const noexcept {
    return static_cast<std::ptrdiff_t>((std::int64_t{size_.width} + PerByte - 1) / PerByte);
  }
  [[nodiscard]] Byte* row(int y) noexcept { return bytes_.data() + y * stride(); }
  [[nodiscard]] const Byte* row(int y) const noexcept { return bytes_.data() + y * stride(); }

 private:
  Size size_;
  Buffer<Byte> bytes_;
};

}  // namespace detail

/// A byte a tile.
class ByteStorage : public detail::HeapRows<Tile, 1> {
 public:
  using HeapRows::HeapRows;

  [[nodiscard]] Tile get(Point p) const noexcept { return row(p.y)[p.x]; }
  void set(Point p, Tile tile) noexcept { row(p.y)[p.x] = tile; }
  [[nodiscard]] TileMemory<Tile> tile_memory() noexcept { return {row(0), stride()}; }
  [[nodiscard]] TileMemory<const Tile> tile_memory() const noexcept { return {row(0), stride()}; }
};

/// A bit a tile: whatever is walkable reads back as floor, and the rest as wall.
class BitStorage : public detail::HeapRows<std::uint8_t, 8> {
 public:
  using HeapRows::HeapRows;

  [[nodiscard]] Tile get(Point p) const noexcept {
    return static_cast<Tile>(row(p.y)[p.x >> 3] >> (p.x & 7) & 1);
  }

  void set(Point p, Tile tile) noexcept {
    std::uint8_t& byte = row(p.y)[p.x >> 3];
    const int bit = 1 << (p.x & 7);
    byte = static_cast<std::uint8_t>(is_walkable(tile) ? byte | bit : byte & ~bit);
  }

  void read_row(Point from, std::span<Tile> tiles) const noexcept {
    Tile* out = tiles.data();
    Tile* const end = out + tiles.size();
    for (; out != end && (from.x & 7) != 0; ++from.x) *out++ = get(from);
    for (const std::uint8_t* bits = row(from.y); end - out >= 8; out += 8, from.x += 8) {
      detail::store_word(out, detail::unpack_bits(bits[from.x >> 3]));
    }
    for (; out != end; ++from.x) *out++ = get(from);
  }

  void write_row(int y, std::span<const Tile> tiles) noexcept {
    std::uint8_t* bits = row(y);
    const Tile* in = tiles.data();
    const Tile* const end = in + tiles.size();
    const std::size_t words = tiles.size() / 8;
    // Of the basic kinds, all but wall are walkable. A row with any other is packed again.
    detail::Word seen = 0;
    for (std::size_t i = 0; i < words; ++i) {
      const detail::Word eight = detail::load_word(in + 8 * i);
      seen |= eight;
      bits[i] = detail::pack_bits((eight | eight >> 1) & detail::ones);
    }
    if (!detail::are_basic(seen)) {
      constexpr detail::TileMatcher open(walkable);
      for (std::size_t i = 0; i < words; ++i)
        bits[i] = detail::pack_bits(open(detail::load_word(in + 8 * i)));
    }
    in += 8 * words;
    bits += words;
    if (in == end) return;
    int last = 0;
    for (int bit = 0; in != end; ++bit) last |= (is_walkable(*in++) ? 1 : 0) << bit;
    *bits = static_cast<std::uint8_t>(last);
  }
};

/// A byte a tile, inside the object itself.
template <int Width, int Height>
  requires(Width >= 0 && Height >= 0 && Size{Width, Height}.area() <= max_tiles)
class FixedStorage {
 public:
  static constexpr int width() noexcept { return Width; }
  static constexpr int height() noexcept { return Height; }
  [[nodiscard]] constexpr Tile get(Point p) const noexcept { return tile_memory().row(p.y)[p.x]; }
  constexpr void set(Point p, Tile tile) noexcept { tile_memory().row(p.y)[p.x] = tile; }
  [[nodiscard]] constexpr TileMemory<Tile> tile_memory() noexcept { return {tiles_.data(), Width}; }
  [[nodiscard]] constexpr TileMemory<const Tile> tile_memory() const noexcept {
    return {tiles_.data(), Width};
  }

 private:
  std::array<Tile, static_cast<std::size_t>(Size{Width, Height}.area())> tiles_{};
};

}  // namespace delvekit
