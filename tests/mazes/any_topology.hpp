// A maze of every topology, every carver for it, and slow answers to check them by.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <delvekit/topologies.hpp>

#include "support/maze_promises.hpp"
#include "support/testing.hpp"

namespace test {

using Carve = std::function<void(dk::Maze&, dk::Rng&)>;

template <class A>
Carve carve_with(A options) {
  return [options](dk::Maze& maze, dk::Rng& rng) { dk::generate(maze, rng, options); };
}

inline std::vector<Carve> all_carvers() {
  return {carve_with(dk::Backtracker{}),
          carve_with(dk::Schmidt{}),
          carve_with(dk::Prim{}),
          carve_with(dk::Kruskal{}),
          carve_with(dk::Wilson{}),
          carve_with(dk::AldousBroder{}),
          carve_with(dk::HuntAndKill{}),
          carve_with(dk::GrowingTree{}),
          carve_with(dk::GrowingTree{.pick = dk::GrowingTree::Pick::oldest})};
}

/// A wheel: a ring of nodes, and a hub that is next to them all.
inline dk::Graph wheel(int spokes) {
  dk::Graph graph{spokes + 1};
  for (int node = 0; node < spokes; ++node) {
    graph.edges.push_back({spokes, node});
    if (spokes > 1) graph.edges.push_back({node, (node + 1) % spokes});
  }
  return graph;
}

/// Each topology at about this size, less the cells that are masked.
inline std::vector<dk::Maze> all_mazes(int columns, int rows, const dk::Mask& mask = {},
                                       dk::Arena arena = {}) {
  std::vector<dk::Maze> all;
  all.emplace_back(dk::Squares{columns, rows}, mask, arena);
  all.emplace_back(dk::Cylinder{columns, rows}, mask, arena);
  all.emplace_back(dk::Torus{columns, rows}, mask, arena);
  all.emplace_back(dk::Cubes{columns, rows, 2}, mask, arena);
  all.emplace_back(dk::Cubes{columns, rows, 3, 0.1}, mask, arena);
  all.emplace_back(dk::Weave{columns, rows}, mask, arena);
  all.emplace_back(dk::Hexagons{columns, rows}, mask, arena);
  all.emplace_back(dk::Triangles{2 * columns, rows}, mask, arena);
  all.emplace_back(dk::Rings{(columns + rows) / 4 + 1}, mask, arena);
  all.emplace_back(wheel(columns * rows), arena);
  return all;
}

/// A ring, with a hole in its middle.
inline dk::Mask doughnut() {
  return {{41, 41}, [](dk::Point p) {
            const int squared = (p.x - 20) * (p.x - 20) + (p.y - 20) * (p.y - 20);
            return squared < 400 && squared > 40;
          }};
}

inline std::vector<int> list_of(dk::CellRange cells) { return {cells.begin(), cells.end()}; }

inline std::vector<std::vector<int>> passages_of(const dk::Maze& maze) {
  std::vector<std::vector<int>> all;
  all.reserve(static_cast<std::size_t>(maze.cells()));
  for (int cell = 0; cell < maze.cells(); ++cell) all.push_back(list_of(maze.passages(cell)));
  return all;
}

/// By relaxing every passage until nothing changes; -1 where no walk leads.
inline std::vector<int> slow_distances(const dk::Maze& maze, int from) {
  const std::vector<std::vector<int>> passages = passages_of(maze);
  std::vector<int> steps(passages.size(), -1);
  steps.at(static_cast<std::size_t>(from)) = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t cell = 0; cell < steps.size(); ++cell) {
      for (const int next : passages[cell]) {
        int& there = steps[static_cast<std::size_t>(next)];
        if (steps[cell] < 0 || (there >= 0 && there <= steps[cell] + 1)) continue;
        there = steps[cell] + 1;
        changed = true;
      }
    }
  }
  return steps;
}

}  // namespace test
