// Mazes on each topology: their passages, their ends, and the cells that a mask keeps.
#include <delvekit/topologies.hpp>

#include "catalog.hpp"

namespace dk = delvekit;

namespace {

template <class A>
void add_maze(seeds::Hash& hash, dk::Maze& maze, const A& options) {
  for (const std::uint64_t seed : {1U, 2U}) {
    dk::generate(maze, dk::Rng(seed), options);
    hash.add(maze.entrance(), maze.exit());
    for (int cell = 0; cell < maze.cells(); ++cell) {
      const dk::Address at = maze.address(cell);
      hash.add(at.column, at.row, at.floor);
      for (const int next : maze.passages(cell)) hash.add(next);
    }
  }
}

void print_all(const std::string& title, dk::Maze maze) {
  const auto print = [&](const char* name, const auto& options) {
    seeds::Hash hash;
    add_maze(hash, maze, options);
    hash.print(title + ", " + std::to_string(maze.cells()) + " cells, " + name);
  };
  print("Backtracker", dk::Backtracker{});
  if (maze.topology() != "triangles" && maze.topology() != "graph") {
    print("straight Backtracker", dk::Backtracker{.straightness = 0.7});
  }
  print("Schmidt", dk::Schmidt{});
  print("Prim", dk::Prim{});
  print("Kruskal", dk::Kruskal{});
  print("Wilson", dk::Wilson{});
  print("AldousBroder", dk::AldousBroder{});
  print("HuntAndKill", dk::HuntAndKill{});
  print("GrowingTree", dk::GrowingTree{});
  print("braided Puzzle", dk::Puzzle{dk::Recipe{dk::Backtracker{}, dk::Braid{.share = 0.3}}, 25});
}

}  // namespace

int main() {
  const dk::Mask ellipse = dk::Mask::ellipse({31, 31});
  print_all("Squares", dk::Maze(dk::Squares{13, 9}));
  print_all("Cylinder", dk::Maze(dk::Cylinder{13, 9}));
  print_all("Torus", dk::Maze(dk::Torus{13, 9}));
  print_all("Cubes", dk::Maze(dk::Cubes{6, 5, 4}));
  print_all("Cubes with few stairs", dk::Maze(dk::Cubes{6, 5, 4, 0.2}));
  print_all("Weave", dk::Maze(dk::Weave{13, 11, 0.8}));
  print_all("Hexagons", dk::Maze(dk::Hexagons{13, 9}));
  print_all("masked Triangles", dk::Maze(dk::Triangles{21, 11}, ellipse));
  print_all("Rings", dk::Maze(dk::Rings{8}));
  print_all("masked Rings",
            dk::Maze(dk::Rings{8}, dk::Mask({9, 9}, [](dk::Point p) { return p.x + p.y < 11; })));
  dk::Graph graph{40};
  for (int node = 1; node < graph.nodes; ++node) {
    for (const int other : {node - 1, node / 2, node / 9}) graph.edges.push_back({node, other});
  }
  print_all("Graph", dk::Maze(graph));

  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{40, 30}}) {
    dk::Grid grid(size.width, size.height);
    const dk::Layout level = dk::generate(grid, dk::Rng(1), dk::Puzzle{dk::Backtracker{}, 200});
    seeds::print_hash("Puzzle", grid, level);
  }
}
