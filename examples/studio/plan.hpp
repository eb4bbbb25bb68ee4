// Everything that decides a level, chosen at run time. The level is the one that `cpp_of` makes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <delvekit/replay.hpp>

#include "level.hpp"
#include "step.hpp"

namespace studio {

/// The mask that a level stays inside.
struct Shape {
  /// Its walkable tiles, stretched to the level's size. Without one, the largest ellipse.
  std::optional<dk::Grid> drawing{};
};

struct Plan {
  Step generator;
  /// They follow the generator as in a `dk::Recipe`.
  std::vector<Step> passes{};
  dk::Size size{61, 31};
  std::uint64_t seed = 0;
  /// It binds the generator, as in `dk::Shaped`. The passes come after.
  std::optional<Shape> shape{};
  /// If set, the level is the window with this top left tile on an endless world.
  std::optional<std::array<std::int64_t, 2>> window{};
};

/// Throws what `make` would throw before any work.
void validate(const Plan& plan);

/// Keeping the order of carving takes longer, since the making is watched.
Level make(const Plan& plan, bool with_order = false);

/// The making of the level, to be played back. An endless world cannot be watched.
dk::Replay watch(const Plan& plan);

/// The level as far as a replay has got, with its order. It has its layout once it is done.
Level level_of(const dk::Replay& replay);

/// Applies passes, as one recipe, to a level that exists.
void change(Level& level, const std::vector<Step>& passes, std::uint64_t seed);

/// The `#include`, and after a blank line the statements that make this level in `grid`.
std::string cpp_of(const Plan& plan);

/// A plan's endless world. It remembers the chunks round its last window, for panning.
class World {
 public:
  explicit World(const Plan& plan);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  [[nodiscard]] Level window(std::int64_t x, std::int64_t y, dk::Size size) const;

 private:
  struct State;
  std::unique_ptr<const State> state_;
};

}  // namespace studio
