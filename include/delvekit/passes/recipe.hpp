// A generator and its passes under one name.
#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include <delvekit/generate.hpp>

#include "apply.hpp"

namespace delvekit {

namespace detail {

/// One step of a recipe. Its number tells it from another of the same type.
template <std::size_t Index, class Options>
struct RecipeStep {
  Options options{};
};

/// It stands in for a tuple, which is slow to parse.
template <class Indices, class... Options>
struct RecipeSteps;

template <std::size_t... Index, class... Options>
struct RecipeSteps<std::index_sequence<Index...>, Options...> : RecipeStep<Index, Options>... {};

template <std::size_t Index, class Options>
RecipeStep<Index, Options> step_at(const RecipeStep<Index, Options>& steps);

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
  using Steps = detail::RecipeSteps<std::index_sequence_for<First, Rest...>, First, Rest...>;
  template <std::size_t Index>
  using Step = decltype(detail::step_at<Index>(std::declval<Steps>()));

 public:
  /// Every step has its default options.
  constexpr Recipe() = default;
  /// The options of each step.
  constexpr Recipe(First first, Rest... rest) : steps_{{std::move(first)}, {std::move(rest)}...} {}

  /// The options of one step, counted from 0.
  template <std::size_t Index>
  [[nodiscard]] constexpr auto& step() noexcept {
    return static_cast<Step<Index>&>(steps_).options;
  }
  template <std::size_t Index>
  [[nodiscard]] constexpr const auto& step() const noexcept {
    return static_cast<const Step<Index>&>(steps_).options;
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
    return carve_from(step<0>(), canvas);
  }

  /// With another algorithm in place of the first step. Floors puts its stairs in this way.
  template <Algorithm A, AnyCanvas C>
  Problem carve_from(const A& first, C& canvas) const {
    return then_rest(detail::carve(first, canvas), run_on(canvas));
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

  Steps steps_;
};

}  // namespace delvekit
