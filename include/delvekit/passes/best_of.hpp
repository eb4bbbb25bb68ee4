// BestOf makes several levels and keeps the one that the caller's score likes most.
//
//     const auto hard = [](const dk::Grid& maze) { return dk::metrics(maze).solution_share; };
//     dk::generate(grid, rng, dk::BestOf{dk::Backtracker{}, 20, hard});
//
// It costs one level more than it tries: only the winner's seed is kept, and it is made again.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include <delvekit/generate.hpp>
#include <delvekit/grid/basic_grid.hpp>

namespace delvekit {

/// A function of `(const Grid&)` or `(const Grid&, const Layout&)` that returns a number.
template <class F>
concept LevelScore = requires(const F& score, const Grid& grid) {
  static_cast<double>(score(grid));
} || requires(const F& score, const Grid& grid, const Layout& level) {
  static_cast<double>(score(grid, level));
};

/// The highest score wins, and the first of equals. A score that is not a number loses to all
/// others. With one seed, more tries never give a lower score.
template <Algorithm A, LevelScore Score>
struct BestOf {
  /// Any generator or recipe, with its options.
  A generator{};
  /// How many levels to make, at least 1.
  int tries = 10;
  /// Rates a level; higher is better.
  Score score{};

  [[nodiscard]] Problem validate(Size size) const {
    if (Problem problem = Requirements("BestOf").at_least("tries", tries, 1).problem()) {
      return problem;
    }
    return delvekit::validate(size, generator);
  }

  /// Fails only if the generator does at every try.
  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    canvas.rng() = best_seed(canvas.size(), canvas.rng(), canvas.arena());
    return detail::carve(generator, canvas);
  }

 private:
  [[nodiscard]] Rng best_seed(Size size, Rng& seeds, Arena arena) const {
    Grid draft(size.width, size.height, arena);
    Rng best;
    bool has_best = false;
    double most = 0;
    for (int left = tries; left > 0; --left) {
      const Rng seed = Rng::seeded_from(seeds);
      Rng rng = seed;
      Layout level(arena);
      detail::fill_with_wall(draft.tile_memory(), size);
      Canvas canvas(draft.tile_memory(), size, rng, level);
      if (detail::carve(generator, canvas)) {
        if (left == tries) best = seed;  // if all fail, its problem is the one to report
        continue;
      }
      const double points = score_of(draft, level);
      if (has_best && (is_nan(points) || (!is_nan(most) && points <= most))) continue;
      has_best = true;
      most = points;
      best = seed;
    }
    return best;
  }

  [[nodiscard]] double score_of(const Grid& grid, const Layout& level) const {
    if constexpr (std::invocable<const Score&, const Grid&, const Layout&>) {
      return static_cast<double>(score(grid, level));
    } else {
      return static_cast<double>(score(grid));
    }
  }

  /// By its bits, since -ffast-math lets a NaN pass any comparison.
  static constexpr bool is_nan(double value) noexcept {
    return std::bit_cast<std::uint64_t>(value) << 1 > std::uint64_t{0x7FF} << 53;
  }
};

template <class A, class Score>
BestOf(A, int, Score) -> BestOf<A, Score>;

}  // namespace delvekit
