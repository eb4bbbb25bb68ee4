// The fastest peer of each generator. Its time is recorded in Y, the textbook backtracker at the
// same size, so that a ratio needs no peer to be built. docs/performance.md names the versions.
#pragma once

#include <array>
#include <string_view>

#include <delvekit/core/geometry.hpp>

namespace bench {

struct Peer {
  std::string_view generator;
  delvekit::Size size;
  const char* name;
  double time_in_y;
  double target;
  /// If set, the peer opens this share of the tiles and times are compared per open tile.
  double open_share = 0;
};

inline constexpr auto peers = std::to_array<Peer>({
    {"Backtracker", {81, 51}, "textbook loop", 1, 5},
    {"Backtracker", {513, 513}, "textbook loop", 1, 5},
    {"Backtracker", {4097, 4097}, "textbook loop", 1, 5},
    {"Schmidt", {81, 51}, "Daedalus, modified Prim", 1.50, 4},
    {"Schmidt", {513, 513}, "Daedalus, modified Prim", 1.57, 4},
    {"Bsp", {81, 51}, "DTL SimpleRogueLike", 0.18, 3},
    {"Bsp", {257, 257}, "DTL SimpleRogueLike", 0.20, 3},
    {"RoomPacker", {81, 51}, "DTL RogueLike, per open tile", 0.87, 3, 0.21},
    {"RoomPacker", {257, 257}, "DTL RogueLike, per open tile", 2.1, 3, 0.21},
    {"Prim", {81, 51}, "Daedalus, modified Prim", 1.50, 3},
    {"Prim", {513, 513}, "Daedalus, modified Prim", 1.57, 3},
    {"Kruskal", {81, 51}, "Daedalus", 1.38, 3},
    {"Kruskal", {513, 513}, "Daedalus", 1.78, 3},
    {"Wilson", {81, 51}, "Daedalus", 1.90, 2},
    {"Wilson", {513, 513}, "Daedalus", 2.48, 2},
    {"AldousBroder", {81, 51}, "Daedalus", 6.9, 2},
    {"AldousBroder", {513, 513}, "Daedalus", 9.1, 2},
    {"HuntAndKill", {81, 51}, "Daedalus", 2.9, 5},
    {"HuntAndKill", {513, 513}, "Daedalus", 4.1, 5},
    {"GrowingTree", {81, 51}, "Daedalus", 2.1, 4},
    {"GrowingTree", {513, 513}, "Daedalus", 2.1, 4},
    {"Eller", {81, 51}, "Daedalus", 0.83, 3},
    {"Eller", {513, 513}, "Daedalus", 0.80, 3},
    {"Sidewinder", {81, 51}, "Daedalus", 0.45, 4},
    {"Sidewinder", {513, 513}, "Daedalus", 0.45, 4},
    {"BinaryTree", {81, 51}, "Daedalus", 0.27, 8},
    {"BinaryTree", {513, 513}, "Daedalus", 0.28, 8},
    {"Division", {81, 51}, "Daedalus", 0.39, 3},
    {"Division", {513, 513}, "Daedalus", 0.37, 3},
    {"RoomsAndMazes", {81, 51}, "mazegen", 4.0, 6},
    {"RoomsAndMazes", {257, 257}, "mazegen", 4.2, 6},
    {"Caves", {81, 51}, "DTL CellularAutomatonIsland", 6.8, 15},
    {"Caves", {257, 257}, "DTL CellularAutomatonIsland", 4.9, 15},
});

}  // namespace bench
