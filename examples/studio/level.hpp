// A finished level, and the questions that the tools ask of one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <delvekit/core/layout.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/query/metrics.hpp>

#include "values.hpp"

namespace studio {

/// In the order of `dk::tile_kinds`.
inline constexpr auto tile_names = std::apply(
    [](auto... names) { return std::array{std::string_view(names)...}; }, dk::detail::tile_names);

struct Note {
  std::string name;
  std::string value;
};

struct Level {
  dk::Grid grid;
  /// A text map has none, nor has a window on an endless world.
  std::optional<dk::Layout> layout{};
  /// How it was made, or whatever its file said. JSON and Tiled maps store these.
  std::vector<Note> notes{};
  /// For each tile in reading order, the step that last set it. Empty unless it was asked for.
  std::vector<int> order{};
};

/// Whether any tile is of a kind after `hole`.
bool has_terrain(const Level& level);

struct Ends {
  dk::Point from;
  dk::Point to;
};

/// The ends of the level's walk, where the user has not chosen them: from the start to the marker
/// "goal", the exit or the furthest tile. Without a layout they are the two openings in the border,
/// if it has just two, or else the walk starts on the first open tile. Nothing if no tile is open.
std::optional<Ends> ends_of(const Level& level, std::optional<dk::Point> from = {},
                            std::optional<dk::Point> to = {});

/// The shortest 4-way walk, with both ends; empty if there is none. It passes through locks.
std::vector<dk::Point> solve(const Level& level, Ends ends);

/// The walk between `ends_of(level)`, by way of the keys that it needs; empty if there is none.
std::vector<dk::Point> solution_of(const Level& level);

/// The metrics, with `ends_of(level)` as the ends of the solution.
dk::Metrics measure(const Level& level);

/// A named number that describes a level.
struct Figure {
  std::string_view name;
  double value = 0;
  /// 0 for a count.
  int decimals = 0;

  [[nodiscard]] std::string text() const;
};

/// All that `delvekit stats` prints.
std::vector<Figure> figures_of(const Level& level);

/// The means of some levels' metrics.
class Texture {
 public:
  void add(const Level& level);

  /// Shares are in per cent: of the cells, or for "open %" of the map.
  [[nodiscard]] std::vector<Figure> means() const;

 private:
  std::vector<Figure> sums_;
  int count_ = 0;
};

}  // namespace studio
