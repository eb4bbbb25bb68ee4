// Every generator, and some recipes, chosen at run time, so that what wraps them is compiled once.
#pragma once

#include <string_view>
#include <vector>

#include <delvekit/any.hpp>
#include <delvekit/catalog/generators.hpp>
#include <delvekit/passes/braid.hpp>
#include <delvekit/passes/holes.hpp>
#include <delvekit/passes/prune.hpp>
#include <delvekit/passes/recipe.hpp>

#include "random_options.hpp"

namespace test {

namespace dk = delvekit;

struct NamedGenerator : dk::AnyGenerator {
  std::string_view name;
  /// Whether its levels have every cell and no loop.
  bool perfect = false;
};

template <dk::Algorithm A>
NamedGenerator named(std::string_view name, A options = {}, bool perfect = false) {
  return {dk::AnyGenerator(options), name, perfect};
}

/// How a game may have erased a generator's type itself: it only hands the canvas on.
struct Forwarded {
  dk::AnyGenerator inner;

  [[nodiscard]] dk::Problem validate(dk::Size size) const { return inner.validate(size); }
  dk::Problem carve(dk::Canvas& canvas) const { return inner.carve(canvas); }
};

/// The catalog, with random options for this size if there is an engine to draw them from.
inline std::vector<NamedGenerator> catalog_generators(dk::Size size = {},
                                                      dk::Rng* options = nullptr) {
  std::vector<NamedGenerator> all;
  dk::for_each_generator([&]<class A>(A chosen) {
    if (options != nullptr) chosen = random_options<A>(size, *options);
    if (dk::validate(size, chosen)) chosen = {};
    constexpr dk::AlgorithmInfo info = dk::About<A>::info;
    all.push_back(named(info.name, chosen, info.family == dk::Family::maze));
  });
  return all;
}

/// A game's own: one hall in the middle, with no room listed and no `validate`.
struct Hall {
  static void carve(dk::Canvas& canvas) {
    const dk::Point middle = canvas.layout().start = canvas.interior().center();
    canvas.fill({middle.x - 1, middle.y - 1, 3, 3}, dk::Tile::floor);
  }
};

using BraidedMaze = dk::Recipe<dk::Backtracker, dk::Braid>;
using PrunedMaze = dk::Recipe<dk::Schmidt, dk::Prune>;

inline std::vector<NamedGenerator> all_generators() {
  std::vector<NamedGenerator> all = catalog_generators();
  all.push_back(named<BraidedMaze>("a braided maze"));
  all.push_back(named<PrunedMaze>("a pruned maze"));
  all.push_back(named<dk::Recipe<dk::Caves, dk::Holes>>("caves with holes"));
  all.push_back(named<Hall>("a game's own"));
  return all;
}

}  // namespace test
