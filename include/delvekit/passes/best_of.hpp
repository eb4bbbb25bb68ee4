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
#include <optional>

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
    detail::Context none;
    detail::Context& outer = canvas.context() != nullptr ? *canvas.context() : none;
    outer.area = nullptr;  // the score needs a whole level
    detail::Context inner = outer;
    inner.will_retry = inner.has_others = true;
    if (inner.first_step != nullptr && !depends_on_stairs(canvas.unwatched())) {
      inner.first_step = nullptr;
    }
    std::optional<Rng> best = best_seed(canvas.unwatched(), inner);
    if (!best && !outer.will_retry) {
      inner.will_retry = false;
      best = best_seed(canvas.unwatched(), inner);
    }
    // If all fail, the first one's problem is the one to report.
    canvas.rng() = best ? *best : Rng::seeded_from(canvas.rng());
    C winner(canvas.tile_memory(), canvas.size(), canvas.rng(), canvas.layout(), canvas.watcher(),
             &inner);
    Problem problem = detail::carve(generator, winner);
    outer.mend = inner.mend;
    outer.past = inner.past;
    outer.chose_entrance = inner.chose_entrance;
    outer.chose_exit = inner.chose_exit;
    outer.widen = inner.widen;
    return problem;
  }

 private:
  /// On a floor the stairs go into the winner. But locks start from the stairs, so a generator that
  /// has locks, or fails for want of its goal, needs them in each level that is tried. So does
  /// one that widens the ways to them.
  [[nodiscard]] bool depends_on_stairs(const Canvas& like) const {
    Rng seeds = like.rng();
    Rng rng = Rng::seeded_from(seeds);
    detail::Draft draft(like.size(), like.arena());
    Canvas canvas = draft.canvas(rng);
    return detail::carve(generator, canvas) || draft.layout.marker("goal") ||
           draft.layout.structure.body > 1;
  }

  /// Nothing if every try fails.
  [[nodiscard]] std::optional<Rng> best_seed(const Canvas& like,
                                             const detail::Context& context) const {
    Rng seeds = like.rng();
    detail::Draft draft(like.size(), like.arena());
    draft.context = context;
    std::optional<Rng> best;
    double most = 0;
    for (int left = tries; left > 0; --left) {
      const Rng seed = Rng::seeded_from(seeds);
      Rng rng = seed;
      Canvas canvas = draft.canvas(rng);
      detail::clear(canvas);
      if (detail::carve(generator, canvas)) continue;
      const double points = score_of(draft.tiles, draft.layout);
      if (best && (is_nan(points) || (!is_nan(most) && points <= most))) continue;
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
