// How a walker moves: which steps it may take, and what each costs.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <delvekit/core/error.hpp>
#include <delvekit/grid/concepts.hpp>
#include <delvekit/grid/rows.hpp>

#include "rule.hpp"

namespace delvekit {

/// The steps that may be taken from a tile.
enum class Moves : std::uint8_t {
  four,   ///< north, east, south and west
  eight,  ///< also diagonally, where both tiles beside the step may be crossed
};

/// The most that entering one tile may cost.
inline constexpr int max_tile_cost = 65535;

/// The largest side of a walker.
inline constexpr int max_body = 64;

/// What entering each tile costs: a whole number from 1 to `max_tile_cost`, and 1 by default. Only
/// the answers for tiles that may be crossed count. Write it as either of:
///
///     [](dk::Tile tile) { ... }                   asked once for each kind
///     [&](dk::Point at, dk::Tile tile) { ... }    asked for each tile; or with `at` alone
class TileCost {
 public:
  constexpr TileCost() noexcept {
    for (std::int64_t& cost : kinds_) cost = 1;
  }

  template <class F>
    requires std::integral<std::remove_cvref_t<std::invoke_result_t<F, Tile>>>
  constexpr TileCost(F function) {
    for (const Tile kind : tile_kinds) {
      kinds_[static_cast<std::size_t>(kind)] = static_cast<std::int64_t>(function(kind));
    }
  }

  template <class F>
    requires(!std::invocable<F, Tile> && !std::same_as<F, TileCost> &&
             (std::integral<std::remove_cvref_t<std::invoke_result_t<const F&, Point, Tile>>> ||
              std::integral<std::remove_cvref_t<std::invoke_result_t<const F&, Point>>>))
  TileCost(F function) noexcept : function_(function) {}

  /// A cost outside the valid range raises Error.
  int operator()(Point at, Tile tile) const {
    const std::int64_t cost = function_ ? function_(at, tile) : of_kind(tile);
    if (cost < 1 || cost > max_tile_cost) refuse(cost);
    return static_cast<int>(cost);
  }

  /// No tile costs less than `least` or more than `most`.
  struct Limits {
    int least = 1;
    int most = max_tile_cost;
  };

  /// The limits for the tiles that pass `cross`. Raises Error if a kind that is sure to pass has
  /// a cost outside the valid range.
  [[nodiscard]] Limits limits(const TileRule& cross) const {
    if (function_) return {};
    const TileSet* const crossed = cross.kinds();
    Limits found{max_tile_cost, 1};
    for (const Tile kind : tile_kinds) {
      if (crossed != nullptr && !crossed->contains(kind)) continue;
      const std::int64_t cost = of_kind(kind);
      if (cost < 1 || cost > max_tile_cost) {
        if (crossed != nullptr) refuse(cost);
        found.most = max_tile_cost;
      } else {
        found.least = detail::smaller(found.least, static_cast<int>(cost));
        found.most = detail::larger(found.most, static_cast<int>(cost));
      }
    }
    return {detail::smaller(found.least, found.most), found.most};
  }

 private:
  [[nodiscard]] std::int64_t of_kind(Tile tile) const noexcept {
    return kinds_[detail::kind_index(tile)];
  }
  [[noreturn]] static void refuse(std::int64_t cost) {
    fail("cost is ", cost, " for a tile that may be crossed; it must be from 1 to ", max_tile_cost,
         ", and `cross` is the way to bar a tile");
  }

  std::array<std::int64_t, tile_kinds.size()> kinds_{};
  detail::TileFunction<std::int64_t> function_;
};

/// The options of distance maps and paths.
struct Movement {
  /// Whether diagonal steps are allowed.
  Moves moves = Moves::four;
  /// The tiles that may be walked over. A start need not be one.
  TileRule cross = walkable;
  /// What it costs to enter a tile.
  TileCost cost{};
  /// The most that a walk may cost. Nothing beyond it is searched.
  std::optional<int> range{};
  /// The side of the walker's square, from 1 to `max_body` tiles. All of them must pass `cross`,
  /// and a step costs as much as the dearest. body.hpp says which of them a point means.
  int body = 1;
};

namespace detail {

/// The four directions, then the diagonals. Diagonal `4 + n` lies between sides `n` and `n + 1`.
inline constexpr std::array<Point, 8> compass{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

/// From a bit for each open side of the compass, a bit for each step that cuts no corner.
constexpr unsigned steps_between(unsigned sides) noexcept {
  return sides | (sides & (sides >> 1 | sides << 3)) << 4;
}

/// Raises the error for bad options, or returns the limits of their costs.
inline TileCost::Limits require_valid(const char* who, const Movement& movement) {
  if (movement.moves != Moves::four && movement.moves != Moves::eight) {
    fail(who, ": moves must be Moves::four or Moves::eight");
  }
  if (movement.range.value_or(0) < 0) {
    fail(who, ": range is ", *movement.range, "; it must be at least 0, or left out");
  }
  if (movement.body < 1 || movement.body > max_body) {
    fail(who, ": body is ", movement.body, "; it must be from 1 to ", max_body);
  }
  return movement.cost.limits(movement.cross);
}

/// Raises the error for a query that starts off the grid, or in a wall that it may not cross.
template <ReadableGrid G>
void require_start(const char* who, const G& grid, Point start, const TileRule& cross) {
  require_inside(who, start, size_of(grid));
  if (known(grid.get(start)) == Tile::wall && !cross(start, Tile::wall)) {
    fail(who, ": the start, ", start, ", is inside a wall; give an open tile such as level.start");
  }
}

/// A function from a point of the grid to what entering it costs, or to 0 if it is barred.
template <ReadableGrid G>
auto prices_on(const G& grid, const Movement& movement) noexcept {
  return [&grid, &movement](Point p) {
    const Tile tile = grid.get(p);
    return movement.cross(p, tile) ? movement.cost(p, tile) : 0;
  };
}

/// The tiles of `bounds` that are at most `steps` from `area`, which is inside it.
constexpr Rect surroundings(Rect area, std::int64_t steps, Rect bounds) noexcept {
  const auto upto = [steps](int room) {
    return static_cast<int>(smaller<std::int64_t>(steps, room));
  };
  const int west = upto(area.x - bounds.x);
  const int north = upto(area.y - bounds.y);
  return {area.x - west, area.y - north, west + area.width + upto(bounds.right() - area.right()),
          north + area.height + upto(bounds.bottom() - area.bottom())};
}

}  // namespace detail

}  // namespace delvekit
