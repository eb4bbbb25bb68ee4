// Which kinds of tile are terrain. The formats treat them as an extension, which a map that has
// none does not mention.
#pragma once

#include <cstddef>

#include <delvekit/core/tile.hpp>

namespace delvekit::detail {

/// How many kinds come before the terrain.
inline constexpr std::size_t plain_kinds = kind_index(Tile::water);

constexpr bool is_terrain(Tile tile) noexcept { return kind_index(tile) >= plain_kinds; }

}  // namespace delvekit::detail
