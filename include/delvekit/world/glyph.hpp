// What a character of a prefab's text stands for, beyond the legend.
//
//     {'B', "boss"}                                              a marker on floor
//     {'T', "torch", dk::Tile::wall}                             a marker on any tile
//     {.character = 'o', .tile = dk::Tile::wall, .chance = 0.5}  a pillar, half of the time
#pragma once

#include <delvekit/core/name.hpp>
#include <delvekit/core/tile.hpp>

namespace delvekit {

/// It beats the legend, and the meaning of '?'. Letter case counts.
struct Glyph {
  char character = 0;
  /// What it is called in `Layout::markers`. Without a name it is no marker.
  Name name{};
  Tile tile = Tile::floor;
  /// The chance that the tile and its marker are there, drawn anew for each copy of the prefab.
  double chance = 1;
  /// What is there if they are not.
  Tile otherwise = Tile::floor;
  /// Whether one draw decides for all the tiles with this character.
  bool together = false;
};

}  // namespace delvekit
