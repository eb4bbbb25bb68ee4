// The rules of the game. They know nothing of terminals.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <delvekit/query/distances.hpp>
#include <delvekit/query/field_of_view.hpp>
#include <delvekit/query/paths.hpp>

#include "level.hpp"

namespace explorer {

inline constexpr std::array<const char*, 3> metals{"copper", "silver", "gold"};

struct Score {
  /// Of each of the `metals`.
  std::array<int, 3> coins{};
  bool treasure = false;
  int steps = 0;
};

/// Such as "key b" or "4 gold coins".
std::string name_of(const Thing& thing);

class Game {
 public:
  /// Settings that the library refuses raise `dk::Error`.
  explicit Game(const Settings& settings);

  /// Walks a tile, or opens the door that is in the way, even a secret one.
  void step(dk::Direction direction);
  /// Opens the secret doors that are near and in sight.
  void search();
  void take_stairs();
  /// Sends the player to a random tile out of sight, but never past a lock.
  void banish();

  /// Starts a journey to a remembered tile.
  void travel_to(dk::Point goal);
  /// Starts a journey to the nearest loot or unknown ground. It ends when something happens.
  void explore();
  /// Takes the journey's next step. False if there was none.
  bool journey_on();

  /// The shortest way over known ground. It may end at a locked door, but not pass one.
  [[nodiscard]] std::optional<dk::Path> route_to(dk::Point goal) const;
  /// The known tiles that are a few steps away.
  [[nodiscard]] dk::DistanceMap move_range() const;

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Level& level() const { return levels_[depth_]; }
  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] dk::Point player() const { return player_; }
  /// The player's place in the whole world, as "x,y".
  [[nodiscard]] std::string position() const;
  [[nodiscard]] const dk::FieldOfView& view() const { return view_; }
  [[nodiscard]] const Score& score() const { return score_; }
  /// What the last action did, if it is worth telling.
  [[nodiscard]] const std::string& message() const { return message_; }

 private:
  static constexpr int torch_radius = 10;
  static constexpr int search_radius = 3;
  static constexpr int steps_in_range = 6;
  static constexpr int longest_exploration = 100;

  Level& here() { return levels_[depth_]; }
  [[nodiscard]] bool is_shut(dk::Point p, dk::Tile tile) const;
  [[nodiscard]] bool lacks_key(dk::Point door) const;
  [[nodiscard]] bool can_cross(dk::Point p) const;
  [[nodiscard]] dk::TileRule known_ground() const;
  [[nodiscard]] std::optional<dk::Point> step_to_the_unknown() const;

  void enter(dk::Point next);
  void open(dk::Point door);
  void pick_up();
  void feel_for_draughts();
  void look();

  Settings settings_;
  dk::Rng rng_;
  std::optional<Wilds> wilds_;
  /// The floors visited so far, or the one window on the wilds.
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  dk::Point player_;
  dk::FieldOfView view_;
  std::optional<dk::Point> goal_;
  int steps_to_explore_ = 0;
  Score score_;
  std::string message_;
};

}  // namespace explorer
