// What lakes, rivers and pools are made of.
#pragma once

#include <cstdint>

#include <delvekit/core/tile.hpp>

namespace delvekit {

/// One can see across each, and walk on none.
enum class Liquid : std::uint8_t { water, lava, chasm };

/// A chasm is made of holes.
constexpr Tile tile_of(Liquid liquid) noexcept {
  if (liquid == Liquid::chasm) return Tile::hole;
  return liquid == Liquid::lava ? Tile::lava : Tile::water;
}

}  // namespace delvekit
