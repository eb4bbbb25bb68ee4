// The survey times every call of the library on every kind of grid, and ranks them by time per
// tile.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <delvekit/catalog/about.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/random.hpp>
#include <delvekit/data/json_value.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/grid/view.hpp>

#include "support/game_map.hpp"

namespace survey {

namespace dk = delvekit;

/// What is on the grid before the call.
enum class Map { blank, maze, rooms, caves, field, noise, delve };

/// The maps that are all one region.
inline const std::initializer_list<Map> levels{Map::maze, Map::rooms, Map::caves, Map::field};

struct Level {
  dk::Grid tiles;
  dk::Layout layout;
  /// The tile that is the longest walk from the start.
  dk::Point goal;
};

/// What a timed call has at hand, beside its grid.
struct Turn {
  dk::Layout layout;
  dk::Point goal;
  dk::Rng rng;
};

/// Runs the call that it is given, and counts only that time.
using Stopwatch = std::function<void(const std::function<void()>&)>;

struct Case {
  std::string call;
  Map map;
  const char* grid;
  std::function<void(const Level&, Turn&, const Stopwatch&)> run;
};

void add_generators(std::vector<Case>& cases);
void add_passes(std::vector<Case>& cases);
void add_queries(std::vector<Case>& cases);
void add_exports(std::vector<Case>& cases);
void add_plans(std::vector<Case>& cases);
void add_commands(std::vector<Case>& cases);

/// The object in plans.json, by which the bindings are timed too.
dk::JsonValue named_plans();

/// Defined in another file, so that the compiler cannot drop the work behind `result`.
void keep(const void* result);

/// A view of the `tile` field of a game's cells.
using View = dk::GridView<test::GameCell, dk::TileField<&test::GameCell::tile>>;

/// `call(grid, turn)` on a fresh copy of the level in a `G`.
template <class G, class Call>
Case case_on(const std::string& name, Map map, const char* grid_name, Call call) {
  return {name, map, grid_name, [call](const Level& level, Turn& turn, const Stopwatch& time) {
            const dk::Size size = level.tiles.size();
            std::vector<test::GameCell> cells;
            G grid = [&] {
              if constexpr (std::is_same_v<G, View>) {
                cells.resize(static_cast<std::size_t>(size.area()));
                return G(cells.data(), size);
              } else {
                return G(size.width, size.height);
              }
            }();
            for (int y = 0; y < size.height; ++y) {
              dk::write_row(grid, y, level.tiles.tile_memory().row(y));
            }
            time([&] {
              const auto result = call(grid, turn);
              keep(&result);
              keep(&grid);
            });
          }};
}

template <class Call>
void add_on_grid(std::vector<Case>& cases, const std::string& name, std::initializer_list<Map> maps,
                 Call call) {
  for (const Map map : maps) cases.push_back(case_on<dk::Grid>(name, map, "Grid", call));
}

/// The other kinds of grid get only the first map.
template <class Call>
void add_on_all_grids(std::vector<Case>& cases, const std::string& name,
                      std::initializer_list<Map> maps, Call call) {
  add_on_grid(cases, name, maps, call);
  cases.push_back(case_on<dk::BitGrid>(name, *maps.begin(), "BitGrid", call));
  cases.push_back(case_on<View>(name, *maps.begin(), "view", call));
  cases.push_back(case_on<test::GameMap>(name, *maps.begin(), "class", call));
}

/// The values worth timing for one option: each choice, or both ends of its slider and, for a whole
/// number, ten times the upper end. A point has none.
template <class T>
std::vector<int> values_to_try(const dk::OptionInfo& option) {
  std::vector<int> values;
  if constexpr (std::is_enum_v<T>) {
    while (values.size() < option.choices.size()) values.push_back(static_cast<int>(values.size()));
  } else {
    values = {option.least, option.most};
    if (std::is_same_v<T, int> || std::is_same_v<T, std::optional<int>>) {
      values.push_back(10 * option.most);
    }
  }
  return values;
}

/// The algorithm with each option changed in turn, and a name for each.
template <dk::Described A>
std::vector<std::pair<std::string, A>> unusual(A algorithm) {
  std::vector<std::pair<std::string, A>> all;
  dk::About<A>::options(algorithm, [&]<class T>(const dk::OptionInfo& option, T& member) {
    if constexpr (!std::is_same_v<T, std::optional<dk::Point>>) {
      const T usual = member;
      for (const int value : values_to_try<T>(option)) {
        member = static_cast<T>(value);
        if (member == usual) continue;
        std::string name(dk::About<A>::info.name);
        name.append(" ").append(option.name).append("=").append(std::to_string(value));
        all.emplace_back(name, algorithm);
      }
      member = usual;
    }
  });
  return all;
}

}  // namespace survey
