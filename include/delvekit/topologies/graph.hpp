// A topology of your own: any connected graph, such as rooms, a mesh or a star map.
//
//     0---1       dk::Graph{4, {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}}}
//     | / |
//     2---3       A step of a carver takes time in proportion to the cell's neighbours.
#pragma once

#include <cstddef>

#include <delvekit/core/arena.hpp>

#include "detail/tiling.hpp"

namespace delvekit {

/// Its cells have no corners and no walls. Pictures draw its passages as lines.
struct Graph {
  /// Two nodes that a passage may join.
  struct Edge {
    int a = 0;
    int b = 0;
  };

  /// They are numbered from 0.
  int nodes = 1;
  /// An edge may be listed twice, or both ways round; it counts once.
  OptionList<Edge> edges{};
  /// One for each node, within a million of (0, 0, 0). Without them the nodes lie on a circle.
  OptionList<Position> centers{};

  [[nodiscard]] Problem validate() const noexcept {
    Requirements all("Graph");
    all.within("nodes", nodes, 1, max_cells)
        .that(edges.size() <= std::size_t{4} * max_cells, "that is past the limit of 2^29 edges")
        .that(centers.empty() || centers.size() == static_cast<std::size_t>(nodes), "there are ",
              centers.size(), " centers for ", nodes, " nodes");
    for (const auto [a, b] : edges) {
      all.that(a >= 0 && b >= 0 && a < nodes && b < nodes && a != b, "the edge ", Point{a, b},
               " must join two different nodes from 0 to ", nodes - std::int64_t{1});
    }
    for (const Position center : centers) {
      all.fraction("a center's x", center.x, -1'000'000, 1'000'000)
          .fraction("a center's y", center.y, -1'000'000, 1'000'000)
          .fraction("a center's z", center.z, -1'000'000, 1'000'000);
    }
    return all.problem();
  }
  [[nodiscard]] detail::Tiling tiling() const noexcept {
    return {.name = "graph", .size = {nodes, 1}, .has_straights = false};
  }
};

}  // namespace delvekit
