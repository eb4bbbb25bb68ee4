// generate() and apply() on a Maze, with the generators, Braid, Recipe and Puzzle of a grid.
//
//     dk::generate<dk::Wilson>(maze, rng);
//     dk::apply<dk::Braid>(maze, rng, {.share = 0.5});
//     dk::generate(maze, rng, dk::Puzzle{dk::Recipe{dk::Backtracker{}, dk::Braid{0.1}}, 80});
//
// Time is linear in the cells, but for the random walks of Wilson and AldousBroder. On a long strip
// those take the square of its length.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <delvekit/mazes/puzzle.hpp>
#include <delvekit/passes/braid.hpp>
#include <delvekit/passes/recipe.hpp>

#include "detail/ends.hpp"
#include "detail/graph_carver.hpp"
#include "maze.hpp"

namespace delvekit {

namespace detail {

/// The sides of Cubes, less the stairs that their share does not allow.
inline SideSets draw_stairs(const CellMap& map, Rng& rng) {
  SideSets allowed(map.arena());
  allowed.reset(map.count(), map.neighbours().most_sides());
  DisjointSets pieces(map.count(), map.arena());
  Buffer<Graph::Edge> stairs(map.arena());
  for (int cell = 0; cell < map.count(); ++cell) {
    for (const int next : map.neighbours()[cell]) {
      if (next < cell) continue;
      if (map.address(next).floor != map.address(cell).floor) {
        stairs.push_back({cell, next});
      } else {
        pieces.join(cell, next);
        map.neighbours().join(allowed, cell, next);
      }
    }
  }
  rng.shuffle(stairs);
  // The stairs that keep the maze in one piece go first, so that no share leaves them out.
  std::size_t needed = 0;
  for (Graph::Edge& stair : stairs) {
    if (pieces.join(stair.a, stair.b)) std::swap(stair, stairs[needed++]);
  }
  stairs.resize(larger(needed, share_of(stairs.size(), map.tiling().stair_share)));
  for (const auto [upper, lower] : stairs) map.neighbours().join(allowed, upper, lower);
  return allowed;
}

/// Knocks through a share of the dead ends, chosen and ranked as on a grid.
inline void braid(Maze& maze, Rng& rng, double share) {
  const auto is_dead_end = [&](int cell) { return maze.passages(cell).size() == 1; };
  std::size_t count = 0;
  for (int cell = 0; cell < maze.cells(); ++cell) count += is_dead_end(cell) ? 1U : 0U;
  SelectionSampler sampler{count, share_of(count, share)};
  Buffer<bool> chosen(maze.cells(), maze.arena());
  for (int cell = 0; cell < maze.cells(); ++cell) {
    chosen[cell] = is_dead_end(cell) && sampler.draw(rng);
  }
  const bool stairs_are_rationed = MazeAccess::map(maze).tiling().stair_share < 1;
  for (int cell = 0; cell < maze.cells(); ++cell) {
    if (!chosen[cell] || !is_dead_end(cell)) continue;
    BraidChoice choice;
    int best = maze.passages(cell).front();
    for (const int next : maze.neighbours(cell)) {
      if (maze.has_passage(cell, next)) continue;
      if (stairs_are_rationed && maze.address(next).floor != maze.address(cell).floor) continue;
      if (choice.prefers(is_dead_end(next), chosen[next], 1, rng)) best = next;
    }
    maze.carve(cell, best);
  }
}

/// How a generator runs on a Maze: `problem` refuses what has no meaning there, and `carve` makes
/// the passages and the ends. There is none for a generator that needs a grid.
template <class A>
struct OnMaze;

template <class A>
concept RunsOnMaze = requires { sizeof(OnMaze<A>); };

template <class A>
  requires requires(const A& algorithm, GraphCarver<true> cells) {
    algorithm.carve_cells(cells, 0);
  }
struct OnMaze<A> {
  static Problem problem(const Maze& maze, const A& algorithm) noexcept {
    Requirements all("generate");
    all.that(!algorithm.openings.entrance && !algorithm.openings.exit,
             "openings are tiles of a grid; on a Maze, call set_ends");
    if constexpr (requires { algorithm.start; }) {
      all.that(!algorithm.start, "start is a tile of a grid; a Maze starts at a random cell");
    }
    if constexpr (requires { algorithm.straightness; }) {
      all.that(algorithm.straightness == 0 || MazeAccess::map(maze).tiling().has_straights,
               "straightness must be 0, since no passage goes straight on in this topology: ",
               maze.topology());
    }
    return all.problem();
  }

  static void carve(Maze& maze, Rng& rng, const A& algorithm) {
    const CellMap& map = MazeAccess::map(maze);
    SideSets& passages = MazeAccess::passages(maze);
    const bool rationed = map.tiling().stair_share < 1;
    const SideSets fewer = rationed ? draw_stairs(map, rng) : SideSets();
    GraphWork work{map, rationed ? fewer : map.neighbours().sides(), passages, rng};
    passages.clear();
    const auto carve_on = [&]<bool Narrow>(GraphCarver<Narrow> cells) {
      algorithm.carve_cells(cells, rng.below(map.count()));
      work.ways.assign(passages);
      const Ends ends = longest_walk<Narrow>(map, work.ways);
      maze.set_ends(ends.entrance, ends.exit);
    };
    if (map.neighbours().most_sides() <= narrow_sides) {
      carve_on(GraphCarver<true>(work));
    } else {
      carve_on(GraphCarver<false>(work));
    }
  }
};

template <RunsOnMaze First, std::same_as<Braid>... Rest>
struct OnMaze<Recipe<First, Rest...>> {
  using Steps = Recipe<First, Rest...>;

  static Problem problem(const Maze& maze, const Steps& recipe) {
    return OnMaze<First>::problem(maze, recipe.template step<0>());
  }

  static void carve(Maze& maze, Rng& rng, const Steps& recipe) {
    OnMaze<First>::carve(maze, rng, recipe.template step<0>());
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (braid(maze, rng, recipe.template step<Index + 1>().share), ...);
    }(std::index_sequence_for<Rest...>{});
  }
};

template <RunsOnMaze A>
struct OnMaze<Puzzle<A>> {
  static Problem problem(const Maze& maze, const Puzzle<A>& puzzle) {
    return OnMaze<A>::problem(maze, puzzle.generator);
  }

  static void carve(Maze& maze, Rng& seeds, const Puzzle<A>& puzzle) {
    const auto miss_from = [&](Rng rng) {
      OnMaze<A>::carve(maze, rng, puzzle.generator);
      const Exit exit =
          exit_at(puzzle.steps, maze.entrance(), MazeAccess::map(maze), MazeAccess::passages(maze));
      maze.set_ends(maze.entrance(), exit.cell);
      return exit.miss;
    };
    Rng best;
    std::int64_t least = INT64_MAX;
    for (int left = puzzle.tries; left > 0; --left) {
      const Rng seed = Rng::seeded_from(seeds);
      const std::int64_t miss = miss_from(seed);
      if (miss == 0) return;
      if (miss < least) best = seed;
      least = smaller(least, miss);
    }
    miss_from(best);
  }
};

}  // namespace detail

/// Backtracker, Schmidt, Prim, Kruskal, Wilson, AldousBroder, HuntAndKill and GrowingTree; a Recipe
/// of one of those and Braid; or a Puzzle of any of these.
template <class A>
concept MazeAlgorithm = Algorithm<A> && detail::RunsOnMaze<A>;

/// Like `generate`, but returns the error, if there is one.
template <Algorithm A, Engine E>
[[nodiscard]] Problem try_generate(Maze& maze, E&& engine, const A& options = {}) {
  static_assert(
      MazeAlgorithm<A>,
      "this generator needs the rows of a grid. On a dk::Maze use Backtracker, Schmidt, "
      "Prim, Kruskal, Wilson, AldousBroder, HuntAndKill or GrowingTree, with Braid as the "
      "only pass");
  if constexpr (MazeAlgorithm<A>) {
    if (maze.cells() == 0) return Error("generate: the Maze has no cells; give it a topology");
    if (Problem problem = detail::OnMaze<A>::problem(maze, options)) return problem;
    if (Problem problem = options.validate(Size{3, 3})) return problem;
    Rng rng = Rng::seeded_from(engine);
    detail::OnMaze<A>::carve(maze, rng, options);
  }
  return std::nullopt;
}

/// Replaces the passages with a new maze, and picks its entrance and exit. It takes exactly four
/// draws from `engine`, and scratch memory from the maze's arena.
///
/// A bad option raises Error before the maze or the engine is touched.
template <Algorithm A, Engine E>
void generate(Maze& maze, E&& engine, const A& options = {}) {
  if (const Problem problem = delvekit::try_generate<A>(maze, engine, options)) fail(*problem);
}

/// Like `apply`, but returns the error, if there is one.
template <Pass P, Engine E>
[[nodiscard]] Problem try_apply(Maze& maze, E&& engine, const P& options = {}) {
  static_assert(std::same_as<P, Braid>,
                "this pass needs a grid. On a dk::Maze there is only Braid");
  if constexpr (std::same_as<P, Braid>) {
    if (Problem problem = options.validate({})) return problem;
    Rng rng = Rng::seeded_from(engine);
    detail::braid(maze, rng, options.share);
  }
  return std::nullopt;
}

/// Braids a Maze. Only `share` has a meaning here. The entrance and the exit stay where they are,
/// and no stair is added unless `stair_share` is 1.
template <Pass P, Engine E>
void apply(Maze& maze, E&& engine, const P& options = {}) {
  if (const Problem problem = delvekit::try_apply<P>(maze, engine, options)) fail(*problem);
}

}  // namespace delvekit
