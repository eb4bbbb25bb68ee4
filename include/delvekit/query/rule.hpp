// The caller's say in which tiles a query may cross, see through or choose.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

#include <delvekit/core/detail/tile_matcher.hpp>
#include <delvekit/core/geometry.hpp>
#include <delvekit/core/tile.hpp>

namespace delvekit {

class TileRule;

namespace detail {

/// The types that are rules but not functions. Testing this first is quicker to compile.
template <class T>
concept IsRule = std::same_as<T, TileRule> || std::same_as<T, TileSet> || std::same_as<T, Tile>;

/// A copy of a small function of (Point, Tile) or of (Point). Unlike `std::function` it never
/// allocates, and unlike a reference it cannot outlive a lambda written in an argument list.
template <class Return>
class TileFunction {
 public:
  constexpr TileFunction() noexcept = default;

  template <class F>
    requires std::invocable<const F&, Point, Tile> || std::invocable<const F&, Point>
  explicit TileFunction(F function) noexcept : call_(call<F>) {
    static_assert(std::is_trivially_copyable_v<F> && sizeof(F) <= sizeof(Bytes) &&
                      alignof(F) <= alignof(std::uint64_t),
                  "delvekit keeps a copy of this function, so it must be small and plain: "
                  "capture by reference, as in [&], and at most eight things");
    ::new (static_cast<void*>(bytes_.data())) F(function);
  }

  explicit constexpr operator bool() const noexcept { return call_ != nullptr; }
  Return operator()(Point p, Tile tile) const { return call_(bytes_.data(), p, tile); }

 private:
  using Bytes = std::array<std::byte, 8 * sizeof(std::uint64_t)>;

  template <class F>
  static Return call(const void* bytes, Point p, Tile tile) {
    const F& function = *std::launder(static_cast<const F*>(bytes));
    if constexpr (std::invocable<const F&, Point, Tile>) {
      return static_cast<Return>(function(p, known(tile)));
    } else {
      return static_cast<Return>(function(p));
    }
  }

  alignas(std::uint64_t) Bytes bytes_{};
  Return (*call_)(const void*, Point, Tile) = nullptr;
};

}  // namespace detail

/// A yes or no for each tile. Write it as any of:
///
///     dk::Tile::floor
///     dk::walkable | dk::Tile::hole
///     [](dk::Tile tile) { ... }                   asked once for each kind
///     [&](dk::Point at, dk::Tile tile) { ... }    asked for each tile; or with `at` alone
class TileRule {
 public:
  constexpr TileRule(TileSet kinds) noexcept : kinds_(kinds) {}
  constexpr TileRule(Tile kind) noexcept : kinds_(kind) {}

  template <class F>
    requires(!detail::IsRule<F> && std::predicate<F, Tile>)
  constexpr TileRule(F function) {
    for (const Tile kind : tile_kinds) {
      if (function(kind)) kinds_ = kinds_ | kind;
    }
  }

  template <class F>
    requires(!detail::IsRule<F> && !std::predicate<F, Tile> &&
             (std::predicate<const F&, Point, Tile> || std::predicate<const F&, Point>))
  TileRule(F function) noexcept : function_(function) {}

  bool operator()(Point at, Tile tile) const {
    return function_ ? function_(at, tile) : kinds_.contains(tile);
  }

  /// The kinds that pass, or null if the answer also depends on the position.
  [[nodiscard]] constexpr const TileSet* kinds() const noexcept {
    return function_ ? nullptr : &kinds_;
  }

  /// Writes 1 or 0 for each of `count` tiles, the first of which is at `from`.
  DELVEKIT_FLATTEN void test_row(Point from, const Tile* tiles, int count,
                                 std::uint8_t* passed) const {
    if (function_ || count < 8) {
      for (int x = 0; x < count; ++x) passed[x] = (*this)({from.x + x, from.y}, tiles[x]) ? 1 : 0;
      return;
    }
    const auto length = static_cast<std::size_t>(count);
    // As a constant, the usual set takes half the work.
    if (kinds_ == walkable) return detail::TileMatcher(walkable).match_row(tiles, length, passed);
    detail::TileMatcher(kinds_).match_row(tiles, length, passed);
  }

 private:
  TileSet kinds_;
  detail::TileFunction<bool> function_;
};

}  // namespace delvekit
