// The backtracker on each topology, against the peers' times for a cell. Ours includes choosing the
// entrance and the exit; theirs are for the tree alone.
#include <delvekit/mazes/backtracker.hpp>
#include <delvekit/topologies/generate.hpp>
#include <delvekit/topologies/hexagons.hpp>
#include <delvekit/topologies/rings.hpp>
#include <delvekit/topologies/squares.hpp>
#include <delvekit/topologies/triangles.hpp>

#include "race.hpp"

namespace bench {
namespace {

std::string time_carving(const dk::Maze& blank) {
  const std::string name =
      "Topology/" + std::string(blank.topology()) + "/" + std::to_string(blank.cells());
  return add(name, [blank] {
    return [maze = blank, rng = dk::Rng(1)]() mutable {
      dk::generate<dk::Backtracker>(maze, rng);
      return maze.exit();
    };
  });
}

/// `cell_time` is the peer's, in thousandths of Y.
void race(const dk::Maze& usual, const dk::Maze& hundredfold, const char* peer, double cell_time) {
  const std::string ours = time_carving(usual);
  ratios().push_back({"Topologies, against their peers", ours, textbook({81, 51}), 6,
                      cell_time * usual.cells() / 1000, peer});
  ratios().push_back({"Topologies, a cell at 100 times the size", time_carving(hundredfold), ours,
                      0.5, static_cast<double>(hundredfold.cells()) / usual.cells(),
                      "as many cells in small mazes"});
}

const Suite suite([] {
  using dk::Maze;
  race(Maze(dk::Hexagons{40, 25}), Maze(dk::Hexagons{400, 250}), "mazegenerator", 3.2);
  race(Maze(dk::Triangles{40, 25}), Maze(dk::Triangles{400, 250}), "mazegenerator", 2.7);
  race(Maze(dk::Rings{18}), Maze(dk::Rings{190}), "mazegenerator", 2.7);
  race(Maze(dk::Cubes{10, 10, 10}), Maze(dk::Cubes{47, 46, 46}), "Daedalus", 3.5);
  race(Maze(dk::Weave{40, 25}), Maze(dk::Weave{400, 250}), "Daedalus", 5.1);
});

}  // namespace
}  // namespace bench
