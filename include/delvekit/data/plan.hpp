// A Plan is any generator that the library can make, read from JSON while the game runs.
//
//     {"generator": {"type": "shaped", "mask": "circle", "generator": "bsp"},
//      "pass": [{"type": "loops", "count": 2}, "locks"]}
//
//     dk::Plan plan = dk::Plan::from_json(text).value();
//     dk::Layout level = dk::generate(grid, rng, plan);
//
// It gives exactly the level that the same C++ gives, for a few virtual calls more. These are
// declarations: link delvekit::data, or include implementation.hpp in one source file.
// docs/plans.md describes the form.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <delvekit/any.hpp>

#include "json_value.hpp"
#include "level_data.hpp"

namespace delvekit {

class Floors;
class Maze;
class Plan;
class Registry;

namespace detail {

template <class A>
struct OnMaze;

/// So that `generate` takes a Plan for a Maze too.
template <>
struct OnMaze<Plan> {
  static Problem problem(const Maze& maze, const Plan& plan);
  static void carve(Maze& maze, Rng& rng, const Plan& plan);
};

}  // namespace detail

/// A plan may come from a mod or a link. One that is past these is refused before any work.
struct PlanLimits {
  /// Of its text, with the files that it loads. It may have a JSON value for each 16 of these.
  std::size_t max_bytes = std::size_t{1} << 24;
  /// How many generators may lie one inside another.
  int max_depth = 16;
  /// Its generators and passes, and its floors.
  int max_steps = 4096;
  int max_floors = 1000;
  /// Of a size that it states, of a window, and of the entries of its floors together. A cell of a
  /// topology counts as 16.
  std::int64_t max_tiles = std::int64_t{1} << 24;
  /// For one level: its tiles, times how often a generator or a pass runs over them.
  std::int64_t max_work = std::int64_t{1} << 28;
};

/// What a plan wants a file for.
enum class FileUse : std::uint8_t { map, mask, prefab };

/// Gives, as a text map, a file that a plan names. The name is the plan's own word, so check it
/// before you open a file by it.
using Loader = std::function<Result<std::string>(std::string_view name, FileUse use)>;

/// How to read a plan. The plan keeps none of these but the limits.
struct PlanOptions {
  /// The generators and passes that it may name. By default the library's.
  const Registry* registry = nullptr;
  /// Without one, a plan that names a file is an error.
  Loader load{};
  PlanLimits limits{};
};

/// The seed that a text stands for: its number, or for a word the 64-bit FNV-1a hash of its UTF-8
/// bytes, with A to Z in lower case. Nothing if it starts as a number does and is no seed.
std::optional<std::uint64_t> seed_of(std::string_view text) noexcept;

/// Copies share all that was read, and threads may share a plan.
class Plan {
 public:
  /// The size of a level whose plan states none.
  static constexpr Size usual_size{61, 31};

  /// An empty one, which `generate` refuses.
  Plan() = default;

  /// An error names the place and the cure, as in "pass[1].cuont: ...; did you mean count?".
  static Result<Plan> from_json(std::string_view text, const PlanOptions& options = {});
  static Result<Plan> from_value(const JsonValue& json, const PlanOptions& options = {});

  /// In one spelling, with no option that is at its default, and with each file written into it.
  [[nodiscard]] std::string to_json() const;
  [[nodiscard]] const JsonValue& to_value() const noexcept;

  // What it says besides its generator. `generate` goes by the caller's grid and engine instead.

  [[nodiscard]] Size size(int floor = 0) const noexcept;
  [[nodiscard]] std::optional<std::uint64_t> seed() const noexcept;
  /// The top left tile of its window, if it is an endless world.
  [[nodiscard]] std::optional<std::array<std::int64_t, 2>> corner() const noexcept;
  /// Whether it describes a Maze, for `make_maze`, and no tiles.
  [[nodiscard]] bool has_topology() const noexcept;
  /// How many floors it has; 0 if it is one level. In a stack, the last stands for all below it.
  [[nodiscard]] int floors() const noexcept;
  /// The stack with its sizes and its area for stairs. Include world/floors.hpp to use this.
  [[nodiscard]] Floors stack(std::uint64_t seed) const;

  /// All that it describes, at its own size: a level as from `Rng(seed)`, a floor of its stack with
  /// the markers "up" and "down", or the window on its endless world.
  [[nodiscard]] Result<LevelData> make(std::uint64_t seed, int floor = 0) const;
  /// The maze on its topology, in its mask. Include topologies.hpp to use this.
  [[nodiscard]] Result<Maze> make_maze(std::uint64_t seed) const;
  /// Any window on its endless world. It remembers the chunks round the last, for panning.
  [[nodiscard]] Result<Grid> window(std::uint64_t seed, std::int64_t x, std::int64_t y,
                                    Size size) const;
  /// Its passes and its locks, to `apply` to a level that exists. A plan for this needs no
  /// generator.
  [[nodiscard]] AnyPass passes() const;

  // As a generator. Inside Floors it is the one for that floor, and elsewhere the one for floor 0.

  [[nodiscard]] Problem validate(Size size) const;
  [[nodiscard]] bool may_fail() const noexcept;
  Problem carve(Canvas& canvas) const;
  Problem carve(WatchedCanvas& canvas) const;

 private:
  friend struct detail::OnMaze<Plan>;
  struct State;

  [[nodiscard]] const State& state() const noexcept;

  std::shared_ptr<const State> state_;
};

}  // namespace delvekit
