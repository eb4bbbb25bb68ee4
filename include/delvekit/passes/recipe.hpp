// A generator and its passes under one name.
#pragma once

#include <concepts>
#include <cstddef>
#include <tuple>
#include <utility>

#include <delvekit/generate.hpp>

#include "apply.hpp"

namespace delvekit {

namespace detail {

/// Makes the level that a recipe's passes will work on. A wrapper may have a say in it.
template <Algorithm A, AnyCanvas C>
Problem carve_first_step(const A& generator, C& canvas) {
  if (Context* const context = canvas.context()) {
    context->area = nullptr;  // the passes need a whole level
    context->past = {};
    if constexpr (!C::watched) {
      if (context->first_step != nullptr) {
        return context->first_step->run(GeneratorRef(generator), canvas);
      }
    }
  }
  return detail::carve(generator, canvas);
}

/// Makes the level and calls `run_passes()`. What a pass finds no place for in one level, as for
/// a lock between the start and a vault beside it, it nearly always finds in the next. Floors and
/// BestOf have tries of their own.
template <Algorithm A, AnyCanvas C, std::invocable RunPasses>
Problem carve_recipe(const A& generator, C& canvas, RunPasses run_passes) {
  for (int tries_left = 7;; --tries_left) {
    if (Problem problem = carve_first_step(generator, canvas)) return problem;
    Problem problem = run_passes();
    Context* const context = canvas.context();
    const bool was_unlucky = context != nullptr && std::exchange(context->was_unlucky, false);
    if (!was_unlucky || tries_left == 0 || context->has_others || context->first_step != nullptr)
      return problem;
    canvas.fill(bounds_of(canvas), Tile::wall);
    canvas.layout() = Layout(canvas.arena());
  }
}

}  // namespace detail

/// Steps that run in order. If the first is an Algorithm, so is the recipe, and if all are passes,
/// it is a Pass. So recipes nest.
///
///     const dk::Recipe catacombs{dk::Backtracker{}, dk::Braid{.share = 0.5}, dk::Prune{}};
///     dk::generate(grid, rng, catacombs);
///
/// To name one as a type, with options of its own:
///
///     struct Catacombs : dk::Recipe<dk::Backtracker, dk::Braid> {
///       Catacombs() : Recipe({}, {.share = 0.5}) {}
///     };
template <class First, Pass... Rest>
  requires Algorithm<First> || Pass<First>
class Recipe {
 public:
  /// Every step has its default options.
  constexpr Recipe() = default;
  /// The options of each step.
  constexpr Recipe(First first, Rest... rest) : steps_(std::move(first), std::move(rest)...) {}

  /// The options of one step, counted from 0.
  template <std::size_t Index>
  [[nodiscard]] constexpr auto& step() noexcept {
    return std::get<Index>(steps_);
  }
  template <std::size_t Index>
  [[nodiscard]] constexpr const auto& step() const noexcept {
    return std::get<Index>(steps_);
  }

  /// The first problem of any step.
  [[nodiscard]] Problem validate(Size size) const {
    const auto of_pass = [&](const auto& pass) { return detail::validate_pass(pass, size); };
    if constexpr (Algorithm<First>) {
      return then_rest(delvekit::validate(size, step<0>()), of_pass);
    } else {
      return then_rest(of_pass(step<0>()), of_pass);
    }
  }

  template <AnyCanvas C>
    requires Algorithm<First>
  Problem carve(C& canvas) const {
    return detail::carve_recipe(step<0>(), canvas, [&] { return then_rest({}, run_on(canvas)); });
  }

  template <AnyCanvas C>
    requires(!Algorithm<First>)
  Problem apply(C& canvas) const {
    return then_rest(detail::run_pass(step<0>(), canvas), run_on(canvas));
  }

 private:
  template <AnyCanvas C>
  static auto run_on(C& canvas) {
    return [&canvas](const auto& pass) { return detail::run_pass(pass, canvas); };
  }

  /// Calls `each` on the steps after the first, until there is a problem.
  template <class Each>
  [[nodiscard]] Problem then_rest(Problem problem, Each each) const {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      static_cast<void>((problem || ... || (problem = each(step<Index + 1>()))));
    }(std::index_sequence_for<Rest...>{});
    return problem;
  }

  std::tuple<First, Rest...> steps_;
};

}  // namespace delvekit
