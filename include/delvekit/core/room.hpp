// Rooms, and the doors and links between them.
#pragma once

#include <array>

#include "geometry.hpp"
#include "name.hpp"

namespace delvekit {

/// Stands where an index into `Layout::rooms` would, when there is no such room.
inline constexpr int no_room = -1;

/// A piece of floor of any shape, with the pillars and pools in it. It holds no door, and touches
/// no other room. `Layout::parts_of` gives its tiles.
struct Room {
  /// A rectangle of walkable tiles in the room, so its centre is a safe place. It is all of a plain
  /// room, without the walls round it.
  Rect bounds;
  /// What the room is for, such as "treasure". It is empty unless a pass or the game sets it.
  Name role{};
  /// The rectangle round all its tiles; empty if that is `bounds`.
  Rect extent{};
  /// A room that is no rectangle is this stretch of `Layout::room_parts`.
  int first_part = 0;
  int parts = 0;

  /// The rectangle round all its tiles.
  [[nodiscard]] const Rect& box() const noexcept { return extent.empty() ? bounds : extent; }

  friend bool operator==(const Room&, const Room&) = default;
};

/// A door tile, and what it joins.
struct Door {
  Point at;
  /// How the door's wall runs. One walks north or south through a horizontal door.
  Orientation orientation = Orientation::horizontal;
  /// The room to the north or west, then the one to the south or east; `no_room` for a corridor.
  std::array<int, 2> rooms{no_room, no_room};
  /// The passage that the door is part of. The links with this number say where it leads.
  int passage = 0;
  /// Whether its tile is `secret_door`.
  bool secret = false;

  friend bool operator==(const Door&, const Door&) = default;
};

namespace detail {

/// The door through which a step `outward` leads from `inner` to `outer`.
constexpr Door door_between(Point at, Point outward, int inner, int outer, int passage) noexcept {
  const bool inner_first = outward.x + outward.y > 0;
  return {at,
          outward.x != 0 ? Orientation::vertical : Orientation::horizontal,
          {inner_first ? inner : outer, inner_first ? outer : inner},
          passage};
}

}  // namespace detail

/// An edge of the room graph: one can walk between the two rooms without entering a third.
///
/// The walk goes by a *passage*, a connected stretch of walkable tiles outside all rooms, which may
/// be a single door. A passage that serves n rooms has n - 1 links, not one for each pair, so that
/// the graph stays small when one maze touches every room.
struct Link {
  int from = no_room;
  int to = no_room;
  int passage = 0;

  friend bool operator==(const Link&, const Link&) = default;
};

/// A node of the tree that Bsp cuts the map into. Two children tile their parent exactly.
struct Partition {
  Rect bounds;
  /// The index of the north or west child; the other is next after it. 0 in a leaf.
  int first_child = 0;
  /// A leaf's room.
  int room = no_room;

  [[nodiscard]] bool is_leaf() const noexcept { return first_child == 0; }
  friend bool operator==(const Partition&, const Partition&) = default;
};

}  // namespace delvekit
