// Where a cell of a Maze is: in space, and in the rows of its topology.
#pragma once

namespace delvekit {

/// x grows to the east and y to the south, from the top left of the maze. A passage is about 1
/// wide. z is the floor's number.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Position, Position) = default;
};

/// Of Rings, the row is the ring and the column counts clockwise from the top. Of a Graph, the
/// column is the node.
struct Address {
  int column = 0;
  int row = 0;
  int floor = 0;

  friend constexpr bool operator==(Address, Address) = default;
};

}  // namespace delvekit
