// Colouring by a number for each tile: its room, its region, its distance, when it was carved.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/concepts.hpp>

namespace delvekit {

/// Gives a tile's number. A tile with none, or with a negative one, keeps the colour of its kind.
template <class F>
concept TileNumbers = requires(F& number, Point p) {
  { number(p) } -> std::convertible_to<std::optional<int>>;
};

/// A shade for each tile of a grid. By default there are none, and tiles are coloured by kind.
class Shading {
 public:
  /// Shades 1 to `group_shades` are the group colours, and the `ramp_shades` after them the ramp.
  static constexpr int group_shades = 12;
  static constexpr int ramp_shades = 226;

  Shading() = default;

  /// For numbers that are names, such as regions: each gets one of `group_colors`.
  template <ReadableGrid G, TileNumbers F>
  [[nodiscard]] static Shading groups(const G& grid, F number, Arena arena = {}) {
    Shading shading(size_of(grid), arena);
    shading.for_each(number, [](std::uint8_t& shade, int n) { shade = group_shade(n); });
    return shading;
  }

  /// For numbers that are amounts, such as distances: 0 to the greatest span the palette's ramp.
  /// `number` is asked twice about each tile.
  template <ReadableGrid G, TileNumbers F>
  [[nodiscard]] static Shading ramp(const G& grid, F number, Arena arena = {}) {
    Shading shading(size_of(grid), arena);
    int most = 1;
    shading.for_each(number, [&](std::uint8_t&, int n) { most = detail::larger(most, n); });
    shading.for_each(number, [&](std::uint8_t& shade, int n) {
      const std::int64_t step = std::int64_t{detail::smaller(n, most)} * (ramp_shades - 1) / most;
      shade = static_cast<std::uint8_t>(1 + group_shades + step);
    });
    return shading;
  }

  /// A group colour for the floor of each room.
  template <ReadableGrid G>
  [[nodiscard]] static Shading rooms(const G& grid, const Layout& layout, Arena arena = {}) {
    return by_room(grid, layout, arena, [index = 0](const Room&) mutable { return index++; });
  }

  /// A group colour for the floor of each room that has a role. Treasure is yellow, a hall blue, a
  /// boss red, the entrance green and a secret violet; other roles follow as they are met.
  template <ReadableGrid G>
  [[nodiscard]] static Shading roles(const G& grid, const Layout& layout, Arena arena = {}) {
    List<Name> met({"treasure", "hall", "boss", "entrance", "secret"}, arena);
    return by_room(grid, layout, arena, [&](const Room& room) {
      if (room.role.empty()) return -1;
      std::size_t number = 0;
      while (number < met.size() && met[number] != room.role) ++number;
      if (number == met.size()) met.push_back(room.role);
      return static_cast<int>(number);
    });
  }

  /// The size of the grid that it was made for; 0x0 by default.
  [[nodiscard]] Size size() const noexcept { return size_; }

  /// A tile's shade, or 0 if it has none.
  [[nodiscard]] int at(Point p) const noexcept {
    return size_.contains(p) ? shades_[index_of(p)] : 0;
  }

 private:
  Shading(Size size, Arena arena) : size_(size), shades_(arena) {
    detail::require_possible(size);
    shades_.resize(size.area());
    shades_.fill_bytes(0);
  }

  /// Asks `number` about each room in turn.
  template <ReadableGrid G, class F>
  static Shading by_room(const G& grid, const Layout& layout, Arena arena, F number) {
    Shading shading(size_of(grid), arena);
    for (const Room& room : layout.rooms) {
      const int n = number(room);
      if (n < 0 || (room.parts != 0 && !detail::has_sound_shape(layout, room))) continue;
      for (const Rect part : layout.parts_of(room)) {
        detail::for_each_point(part.intersection(bounds_of(grid)), [&](Point p) {
          if (is_walkable(grid.get(p))) shading.shades_[shading.index_of(p)] = group_shade(n);
        });
      }
    }
    return shading;
  }

  static constexpr std::uint8_t group_shade(int number) noexcept {
    return static_cast<std::uint8_t>(1 + number % group_shades);
  }

  [[nodiscard]] std::int64_t index_of(Point p) const noexcept {
    return std::int64_t{p.y} * size_.width + p.x;
  }

  template <class F, class Visit>
  void for_each(F& number, Visit visit) {
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        const std::optional<int> n = number(Point{x, y});
        if (n && *n >= 0) visit(shades_[index_of({x, y})], *n);
      }
    }
  }

  Size size_;
  detail::Buffer<std::uint8_t> shades_;
};

}  // namespace delvekit
