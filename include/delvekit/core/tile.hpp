// The kinds of tile, and sets of them.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace delvekit {

/// Mazes and caves are `floor`; `corridor` is what joins rooms. A value that is none of these, as
/// from a damaged save file, counts as `wall` wherever it is read.
enum class Tile : std::uint8_t {
  wall,
  floor,
  corridor,
  door,
  hole,      ///< a pit or a chasm
  water,     ///< too deep to wade
  shallows,  ///< water that one can wade
  lava,
  bridge,       ///< over a hole, water or lava
  plants,       ///< low enough to see over
  secret_door,  ///< a door that looks like wall until it is found
};

/// Every kind, in the order of their values.
inline constexpr std::array tile_kinds{Tile::wall,   Tile::floor,  Tile::corridor,   Tile::door,
                                       Tile::hole,   Tile::water,  Tile::shallows,   Tile::lava,
                                       Tile::bridge, Tile::plants, Tile::secret_door};

namespace detail {

/// The tile itself, or `wall` for a value that is no kind.
constexpr Tile known(Tile tile) noexcept { return tile <= tile_kinds.back() ? tile : Tile::wall; }

/// A tile's place in an array that has an entry for each of `tile_kinds`.
constexpr std::size_t kind_index(Tile tile) noexcept {
  return static_cast<std::size_t>(known(tile));
}

/// The one of `entries` that stands for this tile. A call that leaves out a kind does not compile.
template <class T, std::same_as<T>... More>
  requires(1 + sizeof...(More) == tile_kinds.size())
constexpr T entry_for(Tile tile, T first, More... more) noexcept {
  return std::array{first, more...}[kind_index(tile)];
}

/// As options and messages name them.
inline constexpr std::array tile_names{"wall",   "floor",  "corridor",   "door",
                                       "hole",   "water",  "shallows",   "lava",
                                       "bridge", "plants", "secret_door"};
static_assert(tile_names.size() == tile_kinds.size());

/// A lookup table with an entry for each of the 256 values, so that hot loops need no range check.
template <class T>
class TileTable {
 public:
  /// From `value_of(kind_index)`.
  template <std::invocable<std::size_t> ValueOf>
  explicit constexpr TileTable(ValueOf value_of) {
    entries_.fill(value_of(kind_index(Tile::wall)));
    for (std::size_t kind = 0; kind < tile_kinds.size(); ++kind) entries_[kind] = value_of(kind);
  }

  constexpr T operator[](Tile tile) const noexcept {
    return entries_[static_cast<std::size_t>(tile)];
  }

 private:
  std::array<T, 256> entries_;
};

/// Each tile's bit in a TileSet.
inline constexpr TileTable<unsigned> kind_bits([](std::size_t kind) { return 1U << kind; });

class TileMatcher;

}  // namespace detail

/// A set of tile kinds, such as `dk::walkable | dk::Tile::hole` for a flier.
class TileSet {
 public:
  constexpr TileSet() noexcept = default;
  constexpr TileSet(Tile tile) noexcept : bits_(detail::kind_bits[tile]) {}
  constexpr TileSet(std::initializer_list<Tile> tiles) noexcept {
    for (const Tile tile : tiles) bits_ |= TileSet(tile).bits_;
  }

  [[nodiscard]] constexpr bool contains(Tile tile) const noexcept {
    return (bits_ & detail::kind_bits[tile]) != 0;
  }
  friend constexpr TileSet operator|(TileSet a, TileSet b) noexcept {
    a.bits_ |= b.bits_;
    return a;
  }
  /// The kinds in `a` that are not in `b`.
  friend constexpr TileSet operator-(TileSet a, TileSet b) noexcept {
    a.bits_ &= ~b.bits_;
    return a;
  }
  friend constexpr bool operator==(TileSet, TileSet) = default;

 private:
  friend class detail::TileMatcher;

  unsigned bits_ = 0;
};

/// The set of two kinds.
constexpr TileSet operator|(Tile a, Tile b) noexcept { return {a, b}; }

/// Both kinds of door. They are walkable and opaque.
inline constexpr TileSet door_tiles{Tile::door, Tile::secret_door};
/// What one can see and fly across, but not walk on.
inline constexpr TileSet gap_tiles{Tile::hole, Tile::water, Tile::lava};
/// What is both walkable and transparent.
inline constexpr TileSet ground_tiles{Tile::floor, Tile::corridor, Tile::shallows, Tile::bridge,
                                      Tile::plants};
/// What a walker can stand on.
inline constexpr TileSet walkable = ground_tiles | door_tiles;
/// What sight passes through.
inline constexpr TileSet transparent = ground_tiles | gap_tiles;
/// Every kind.
inline constexpr TileSet any_tile = walkable | transparent | Tile::wall;

namespace detail {

/// Where a stair may be: dry ground that is no bridge.
inline constexpr TileSet firm_tiles{Tile::floor, Tile::corridor, Tile::plants};
/// Where a player can walk who finds no secret door.
inline constexpr TileSet unhidden_tiles = walkable - Tile::secret_door;

}  // namespace detail

/// Whether the kind is in `walkable`.
constexpr bool is_walkable(Tile tile) noexcept { return walkable.contains(tile); }
/// Whether the kind is in `transparent`.
constexpr bool is_transparent(Tile tile) noexcept { return transparent.contains(tile); }
/// Whether the kind is in `door_tiles`.
constexpr bool is_door(Tile tile) noexcept {
  return tile == Tile::door || tile == Tile::secret_door;
}

}  // namespace delvekit
