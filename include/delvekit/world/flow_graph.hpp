// The designer's graph: rooms, and the ways between them. Flow lays it out.
//
//     gate --- fight --- armoury (key)
//       |                   |
//       +-- shortcut -------+
//       |
//      lock --- boss
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/core/layout.hpp>
#include <delvekit/dungeons/room_shapes.hpp>

#include "prefab.hpp"

namespace delvekit {

/// What one room of a flow may look like.
struct RoomOptions {
  /// The most tiles on a side of any room.
  static constexpr int longest = 120;

  /// The shortest and longest side of the rectangle round its floor. By default it is as large as
  /// its doors need and the map allows, and under 5 tiles only if the flow would not fit.
  std::optional<int> min_room{};
  std::optional<int> max_room{};
  /// By default the flow's.
  std::optional<RoomShapes> shapes{};
  /// In place of a size and a shape: one of these that suits the floor's depth and has doors
  /// enough. Ways use its '+' and '?', and those that are left over become wall.
  OptionList<PoolEntry> pool{};
  /// Whether its prefab may be turned and mirrored to face its neighbours.
  bool may_turn = true;
  /// A tile that it must hold, as near its middle as can be. By default it goes anywhere.
  std::optional<Point> at{};
};

struct FlowRoom {
  /// It becomes `Room::role`, and messages use it. Several rooms may have one name.
  Name name{};
  RoomOptions options{};
};

enum class WayKind : std::uint8_t {
  open,      ///< with no door
  door,      ///< with a door at each end, or just one if it is very short
  secret,    ///< with a secret door at each end
  locked,    ///< with a lock on the door of `from`
  shortcut,  ///< with a door that opens only from the side of `to`, and then stays open
};

/// A passage of its own between two rooms.
struct Way {
  int from = no_room;
  int to = no_room;
  WayKind kind = WayKind::door;
  /// Where the key of a locked way lies.
  int key_room = no_room;
  /// Its `Lock::kind`. By default a number that no other lock has. Locks that share a number and a
  /// key room share one key.
  std::optional<int> key{};

  friend bool operator==(const Way&, const Way&) = default;
};

/// Rooms are known by their index, which they keep in `Layout::rooms`. The first holds the start.
struct FlowGraph {
  static constexpr int most_rooms = 2000;
  static constexpr std::size_t most_ways = 6000;

  OptionList<FlowRoom> rooms{};
  OptionList<Way> ways{};
  /// The room with the marker "goal". By default the first that is named "goal", or else "boss",
  /// or else the last that a player comes to without a secret door.
  std::optional<int> goal{};
  /// For the rooms that have none of their own.
  RoomShapes shapes{.rectangles = 2, .pool_chance = 0.2};
  /// How wide the passages and doors are, from 1 to 8 tiles.
  int width = 1;

  /// Returns its index.
  int add_room(const Name& name, RoomOptions options = {}) {
    rooms.push_back({name, std::move(options)});
    return static_cast<int>(rooms.size()) - 1;
  }

  /// By a passage with doors.
  void join(int a, int b) { ways.push_back({a, b}); }
  /// By one with none.
  void open(int a, int b) { ways.push_back({a, b, WayKind::open}); }
  void secret(int a, int b) { ways.push_back({a, b, WayKind::secret}); }
  /// `key` may be `small_key`, or a number that several locks share.
  void lock(int a, int b, int key_room, std::optional<int> key = {}) {
    ways.push_back({a, b, WayKind::locked, key_room, key});
  }
  /// Its door opens only for a player who comes from `b`, its far side.
  void shortcut(int a, int b) { ways.push_back({a, b, WayKind::shortcut}); }
};

}  // namespace delvekit
