// The dungeons and their options.
#pragma once

#include <array>
#include <string_view>

#include <delvekit/dungeons/accretion.hpp>
#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/dungeons/caves.hpp>
#include <delvekit/dungeons/delve.hpp>
#include <delvekit/dungeons/drunkard.hpp>
#include <delvekit/dungeons/rogue.hpp>
#include <delvekit/dungeons/room_packer.hpp>
#include <delvekit/dungeons/rooms_and_mazes.hpp>
#include <delvekit/dungeons/scatter.hpp>

#include "about.hpp"
#include "shapes.hpp"

namespace delvekit {

template <>
struct About<Bsp> {
  static constexpr AlgorithmInfo info{
      "Bsp", Family::dungeon,
      "Rooms spread evenly, joined by corridors that never cross. A tidy, readable dungeon."};

  static void options(Bsp& bsp, auto&& visit) {
    visit(OptionInfo{"min_room", "The shortest side of a room", 3, 12}, bsp.min_room);
    visit(OptionInfo{"max_room", "The longest side of a room", 3, 30}, bsp.max_room);
    visit(OptionInfo{"min_leaf", "The least space that a cut leaves", 3, 24}, bsp.min_leaf);
    visit(OptionInfo{"max_leaf", "A longer part is cut if it can be", 3, 60}, bsp.max_leaf);
    visit(OptionInfo{"max_depth", "The most cuts above any leaf", 1, 12}, bsp.max_depth);
    visit(OptionInfo{"max_aspect", "A room's long side over its short one, at most", 1, 6},
          bsp.max_aspect);
    visit(OptionInfo{"corridor_width", "At most min_room", 1, 4}, bsp.corridor_width);
    visit(OptionInfo{"door_chance", "The chance of a door at each end of a corridor"},
          bsp.door_chance);
    visit(OptionInfo{"loop_chance", "The chance of each further corridor over a cut"},
          bsp.loop_chance);
  }
};

template <>
struct About<RoomPacker> {
  static constexpr AlgorithmInfo info{
      "RoomPacker", Family::dungeon,
      "Rooms that share single walls, with no corridors. A mansion, a fortress or a ship."};

  static void options(RoomPacker& packer, auto&& visit) {
    visit(OptionInfo{"min_room", "The shortest side of a room", 3, 12}, packer.min_room);
    visit(OptionInfo{"max_room", "The longest side of a room", 3, 30}, packer.max_room);
    visit(OptionInfo{"min_area", "The least floor area of a room", 1, 80}, packer.min_area);
    visit(OptionInfo{"max_rooms", "Stop at this many rooms", 1, 200}, packer.max_rooms);
    visit(OptionInfo{"max_fails", "Stop after this many failed tries", 1, 1000}, packer.max_fails);
    visit(OptionInfo{"extra_door_chance", "The chance of a door to each further neighbour"},
          packer.extra_door_chance);
  }
};

template <>
struct About<RoomsAndMazes> {
  static constexpr AlgorithmInfo info{
      "RoomsAndMazes", Family::dungeon,
      "Rooms with winding corridors through every gap. A crypt or a labyrinth to get lost in."};

  static void options(RoomsAndMazes& dungeon, auto&& visit) {
    visit(OptionInfo{"min_room", "The shortest side of a room", 3, 11}, dungeon.min_room);
    visit(OptionInfo{"max_room", "The longest side of a room", 3, 25}, dungeon.max_room);
    visit(OptionInfo{"room_tries", "Rooms to try for each 1000 tiles", 1, 200}, dungeon.room_tries);
    visit(OptionInfo{"straightness", "The chance that a corridor goes straight on"},
          dungeon.straightness);
    visit(OptionInfo{"extra_door_chance", "The chance of each door that makes a loop"},
          dungeon.extra_door_chance);
    visit(OptionInfo{"loop_chance", "The chance that a dead end is knocked through"},
          dungeon.loop_chance);
    visit(OptionInfo{"sparseness", "How much of the dead ends is filled in"}, dungeon.sparseness);
  }
};

template <>
struct About<Scatter> {
  static constexpr AlgorithmInfo info{
      "Scatter", Family::dungeon,
      "Great halls, and small rooms on the way between them. A sprawling dungeon with no grid."};

  static void options(Scatter& scatter, auto&& visit) {
    visit(OptionInfo{"rooms", "How many rooms to drop", 1, 300}, scatter.rooms);
    visit(OptionInfo{"min_room", "The shortest side of a room", 3, 10}, scatter.min_room);
    visit(OptionInfo{"mean_room", "The mean side of a room", 3, 20}, scatter.mean_room);
    visit(OptionInfo{"deviation", "How much sides vary, as a share of the mean"},
          scatter.deviation);
    visit(OptionInfo{"spread", "The size of the ellipse; 1 touches the sides", 0, 2},
          scatter.spread);
    visit(OptionInfo{"main_share", "The share of the rooms that are main rooms"},
          scatter.main_share);
    visit(OptionInfo{"loop_chance", "The chance of each further corridor"}, scatter.loop_chance);
  }
};

template <>
struct About<Rogue> {
  static constexpr AlgorithmInfo info{
      "Rogue", Family::dungeon,
      "A grid of cells, most with a room, joined to their neighbours. The classic roguelike."};

  static void options(Rogue& rogue, auto&& visit) {
    visit(OptionInfo{"columns", "Cells across the map", 1, 8}, rogue.columns);
    visit(OptionInfo{"rows", "Cells down the map", 1, 6}, rogue.rows);
    visit(OptionInfo{"min_room", "The shortest side of a room", 3, 10}, rogue.min_room);
    visit(OptionInfo{"max_room", "The longest side of a room", 3, 30}, rogue.max_room);
    visit(OptionInfo{"junction_chance", "The chance that a cell has no room"},
          rogue.junction_chance);
    visit(OptionInfo{"loop_chance", "The chance of each further corridor"}, rogue.loop_chance);
  }
};

template <>
struct About<Caves> {
  static constexpr AlgorithmInfo info{
      "Caves", Family::dungeon,
      "Rounded chambers and pillars, joined by crooked tunnels. A natural cavern."};

  static void options(Caves& caves, auto&& visit) {
    visit(OptionInfo{"wall_chance", "The share of walls in the noise"}, caves.wall_chance);
    visit(OptionInfo{"rounds", "How many times the noise is smoothed", 0, 12}, caves.rounds);
    visit(OptionInfo{"birth", "An open tile closes beside this many walls", 1, 9}, caves.birth);
    visit(OptionInfo{"survival", "A wall stays beside this many walls", 1, 9}, caves.survival);
    visit(OptionInfo{"min_cave", "A cave of fewer tiles is filled in", 1, 100}, caves.min_cave);
    visit(OptionInfo{"min_open_share", "The least share of the map that is open"},
          caves.min_open_share);
    visit(OptionInfo{"tunnel_width", "How wide the tunnels are", 1, 4}, caves.tunnel_width);
  }
};

template <>
struct About<Drunkard> {
  static constexpr AlgorithmInfo info{
      "Drunkard", Family::dungeon,
      "Ragged chambers on crooked trails. A burrow or a worked-out mine."};

  static void options(Drunkard& drunkard, auto&& visit) {
    visit(OptionInfo{"open_share", "How much of the map to open, at most 0.8"},
          drunkard.open_share);
    visit(OptionInfo{"spacing", "About how far apart the chambers are", 4, 40}, drunkard.spacing);
    visit(OptionInfo{"straightness", "The chance of going straight on"}, drunkard.straightness);
    visit(OptionInfo{"loop_chance", "The chance of each further trail"}, drunkard.loop_chance);
  }
};

template <>
struct About<Accretion> : detail::DrawnShapes {
  static constexpr AlgorithmInfo info{"Accretion", Family::dungeon,
                                      "Rooms of many shapes, built and natural, grown one from "
                                      "another. A dungeon with places to remember."};

  static void options(Accretion& dungeon, auto&& visit) {
    detail::describe_shapes(dungeon.shapes, visit);
    visit(OptionInfo{"min_room", "The shortest side of a room", 3, 10}, dungeon.min_room);
    visit(OptionInfo{"max_room", "The longest side of a room", 3, 40}, dungeon.max_room);
    visit(OptionInfo{"corridor_chance", "The chance that a corridor leads to a room"},
          dungeon.corridor_chance);
    visit(OptionInfo{"max_corridor", "The longest corridor to a new room", 3, 20},
          dungeon.max_corridor);
    visit(OptionInfo{"door_chance", "The chance of a door into a built room"}, dungeon.door_chance);
    visit(OptionInfo{"loop_share", "Further ways, as a share of the rooms"}, dungeon.loop_share);
    visit(OptionInfo{"bridge_chance", "The chance that a further way may be a bridge"},
          dungeon.bridge_chance);
    visit(OptionInfo{"secret_chance", "The chance that a further way is secret"},
          dungeon.secret_chance);
  }
};

template <>
struct About<Delve> {
  static constexpr AlgorithmInfo info{
      "Delve", Family::dungeon,
      "Shaped rooms round a lake, with loops, secrets, roles and a goal. A finished level."};
  static constexpr std::array<std::string_view, 6> themes{"any",    "keep",    "cistern",
                                                          "garden", "caverns", "forge"};

  static void options(Delve& delve, auto&& visit) {
    visit(OptionInfo{"depth", "From built and dry to natural and dangerous", 0, 12}, delve.depth);
    visit(
        OptionInfo{
            .name = "theme", .help = "The kind of place", .enum_name = "Theme", .choices = themes},
        delve.theme);
  }
};

/// A dungeon listed here is in the promise tests, the seed catalog, the benchmarks and the tools.
using Dungeons = AlgorithmList<Bsp, RoomPacker, RoomsAndMazes, Scatter, Rogue, Caves, Drunkard,
                               Accretion, Delve>;

}  // namespace delvekit
