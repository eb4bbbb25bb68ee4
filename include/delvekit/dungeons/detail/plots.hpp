// A map cut into equal plots, and a random network between neighbouring ones.
//
//     o---o   o---o
//     |   |       |     Every plot is reached. A tree comes first, by Kruskal's method, and each
//     o---o---o---o     other pair of neighbours is joined by chance.
//         |   |
//     o---o   o---o
#pragma once

#include <cassert>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/disjoint_sets.hpp>
#include <delvekit/core/random.hpp>

namespace delvekit::detail {

/// Plots are numbered row by row.
struct Plots {
  Rect area;
  int columns = 1;
  int rows = 1;
  /// The tiles left between one plot and the next.
  int gap = 0;

  [[nodiscard]] int count() const noexcept { return columns * rows; }

  [[nodiscard]] Rect bounds(int plot) const noexcept {
    const auto edge = [&](int length, std::int64_t part, int parts) {
      return static_cast<int>((std::int64_t{length} + gap) * part / parts);
    };
    const int left = edge(area.width, plot % columns, columns);
    const int top = edge(area.height, plot / columns, rows);
    return {area.x + left, area.y + top, edge(area.width, plot % columns + 1, columns) - gap - left,
            edge(area.height, plot / columns + 1, rows) - gap - top};
  }
};

/// For each plot, whether it is joined to the next one east and south.
struct PlotJoins {
  bool east = false;
  bool south = false;
};

inline Buffer<PlotJoins> join_plots(const Plots& plots, double loop_chance, Rng& rng, Arena arena) {
  assert(plots.columns >= 1 && plots.rows >= 1);
  struct Border {
    int plot;
    bool is_south;
  };
  Buffer<Border> borders(arena);
  borders.reserve(2 * std::int64_t{plots.count()});
  for (int y = 0, plot = 0; y < plots.rows; ++y) {
    for (int x = 0; x < plots.columns; ++x, ++plot) {
      if (x + 1 < plots.columns) borders.push_back({plot, false});
      if (y + 1 < plots.rows) borders.push_back({plot, true});
    }
  }
  rng.shuffle(borders);

  Buffer<PlotJoins> joins(plots.count(), arena);
  joins.fill_bytes(0);
  DisjointSets joined(plots.count(), arena);
  for (const auto [plot, is_south] : borders) {
    (is_south ? joins[plot].south : joins[plot].east) =
        joined.join(plot, plot + (is_south ? plots.columns : 1)) || rng.chance(loop_chance);
  }
  return joins;
}

}  // namespace delvekit::detail
