// Every generator, and some recipes, as one Algorithm that is chosen at run time.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/passes/braid.hpp>
#include <delvekit/passes/holes.hpp>
#include <delvekit/passes/prune.hpp>
#include <delvekit/passes/recipe.hpp>

#include "random_options.hpp"

namespace test {

namespace dk = delvekit;

/// A user's algorithm that can be any other, so that what wraps it is compiled once.
struct AnyGenerator {
  std::string_view name;
  /// Whether its levels have every cell and no loop.
  bool perfect = false;
  std::function<dk::Problem(dk::Size)> validate;
  std::function<dk::Problem(dk::Canvas&)> carve;
};

template <dk::Algorithm A>
AnyGenerator any_generator(std::string_view name, A options = {}, bool perfect = false) {
  return {name, perfect, [=](dk::Size size) { return dk::validate(size, options); },
          [=](dk::Canvas& canvas) { return dk::detail::carve(options, canvas); }};
}

/// The catalog, with random options for this size if there is an engine to draw them from.
inline std::vector<AnyGenerator> catalog_generators(dk::Size size = {},
                                                    dk::Rng* options = nullptr) {
  std::vector<AnyGenerator> all;
  dk::for_each_generator([&]<class A>(A chosen) {
    if (options != nullptr) chosen = random_options<A>(size, *options);
    if (dk::validate(size, chosen)) chosen = {};
    constexpr dk::AlgorithmInfo info = dk::About<A>::info;
    all.push_back(any_generator(info.name, chosen, info.family == dk::Family::maze));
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

inline std::vector<AnyGenerator> any_generators() {
  std::vector<AnyGenerator> all = catalog_generators();
  all.push_back(any_generator<BraidedMaze>("a braided maze"));
  all.push_back(any_generator<PrunedMaze>("a pruned maze"));
  all.push_back(any_generator<dk::Recipe<dk::Caves, dk::Holes>>("caves with holes"));
  all.push_back(any_generator<Hall>("a game's own"));
  return all;
}

}  // namespace test
