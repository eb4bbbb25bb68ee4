// Where the game is played: a floor of the dungeon, or a window on the endless world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/fog.hpp>
#include <delvekit/world/endless.hpp>

#include "generators.hpp"

namespace explorer {

struct Settings {
  Generator generator{};
  std::uint64_t seed = 0;
  dk::Size size{71, 41};
  int floors = 3;
  bool endless = false;
};

/// Whatever is on a tile. No tile has two.
struct Thing {
  /// Those from `copper` on can be picked up.
  enum Kind { entrance, up, down, lock, open_door, copper, silver, gold, key, treasure };

  Kind kind;
  dk::Point at;
  /// How many coins, or which key or lock.
  int number = 0;

  [[nodiscard]] bool is_loot() const { return kind >= copper; }
  /// Of money: 0 for copper to 2 for gold.
  [[nodiscard]] std::size_t metal() const { return static_cast<std::size_t>(kind - copper); }
};

struct Level {
  explicit Level(dk::Size size) : grid(size.width, size.height), fog(size) {}

  /// The thing on this tile, or null.
  [[nodiscard]] const Thing* thing_at(dk::Point p) const;
  [[nodiscard]] bool has(Thing::Kind kind, dk::Point p) const;
  /// The tile as the player knows it: a secret door is wall until it is found, and then a door.
  [[nodiscard]] dk::Tile apparent(dk::Point p) const;
  [[nodiscard]] bool hides_door(dk::Point p) const;
  /// Of the room that holds this tile; often empty.
  [[nodiscard]] std::string_view role_at(dk::Point p) const;

  dk::Grid grid;
  /// Empty in the endless world.
  dk::Layout layout;
  dk::FogOfWar fog;
  dk::Point start;
  std::vector<Thing> things;
  /// The keys that were found here. They fit no lock on another floor.
  std::vector<int> keys;
};

/// Floors count from 0. The first has the entrance, and the last the treasure.
Level make_floor(const Settings& settings, int depth);

/// Keeps a level round the player as a window on an endless world. What leaves it is forgotten.
class Wilds {
 public:
  explicit Wilds(const Settings& settings);

  [[nodiscard]] Level first_window() const;
  /// Moves the window if the player is near its edge, and returns by how much.
  dk::Point follow(Level& level, dk::Point player);

  /// The window's top left tile.
  [[nodiscard]] std::int64_t x() const { return x_; }
  [[nodiscard]] std::int64_t y() const { return y_; }

 private:
  /// The window moves, and is stocked, in squares of this side.
  static constexpr int block = 64;
  static constexpr dk::Rect window{0, 0, 4 * block, 4 * block};

  /// Reads the window's tiles, and stocks the blocks that are outside `kept`.
  void load(Level& level, dk::Rect kept) const;

  std::uint64_t seed_;
  dk::Endless<dk::Plan> world_;
  std::int64_t x_ = -block;
  std::int64_t y_ = -block;
};

}  // namespace explorer
