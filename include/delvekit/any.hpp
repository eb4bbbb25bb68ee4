// A generator or a pass that is chosen at run time.
//
//     dk::AnyGenerator generator = dk::Bsp{};
//     if (deep) generator = dk::Recipe{dk::Caves{}, dk::Holes{}};
//     dk::generate(grid, rng, generator);
//
// Each gives exactly what the algorithm inside it gives, wherever it is used, and can be watched.
// What wraps one is compiled once for all that it may hold. Copies share the options, which are
// constant, so threads may share them too.
#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include "generate.hpp"
#include "passes/apply.hpp"

namespace delvekit {

namespace detail {

/// What a generator and a pass both do, behind virtual calls.
class AnyStep {
 public:
  [[nodiscard]] virtual Problem validate(Size size) const = 0;
  virtual Problem run(Canvas& canvas) const = 0;
  virtual Problem run(WatchedCanvas& canvas) const = 0;

 protected:
  ~AnyStep() = default;
};

template <Algorithm A>
struct GeneratorStep final : AnyStep {
  explicit GeneratorStep(A&& from) : options(std::move(from)) {}

  [[nodiscard]] Problem validate(Size size) const override {
    return delvekit::validate(size, options);
  }
  Problem run(Canvas& canvas) const override { return detail::carve(options, canvas); }
  Problem run(WatchedCanvas& canvas) const override { return detail::carve(options, canvas); }

  A options;
};

template <Pass P>
struct PassStep final : AnyStep {
  explicit PassStep(P&& from) : options(std::move(from)) {}

  [[nodiscard]] Problem validate(Size size) const override { return validate_pass(options, size); }
  Problem run(Canvas& canvas) const override { return apply_alone(options, canvas); }
  Problem run(WatchedCanvas& canvas) const override { return apply_alone(options, canvas); }

  P options;
};

template <class Step, class Options>
std::shared_ptr<const AnyStep> share_step(Options& options, Arena arena) {
  return std::allocate_shared<Step>(Allocator<Step>(arena), std::move(options));
}

}  // namespace detail

/// Holds any generator, with its options.
class AnyGenerator {
 public:
  /// An empty one, which `generate` refuses.
  AnyGenerator() = default;

  /// The options are kept in `arena`, which must outlive every copy.
  template <class A>
    requires(!std::derived_from<A, AnyGenerator> && Algorithm<A>)
  AnyGenerator(A options, Arena arena = {})
      : may_fail_(detail::may_fail(options)),
        step_(detail::share_step<detail::GeneratorStep<A>>(options, arena)) {}

  [[nodiscard]] Problem validate(Size size) const {
    return step_ ? step_->validate(size) : empty();
  }
  /// Whether `carve` can return a Problem. If not, `generate` works in the grid's own memory.
  [[nodiscard]] bool may_fail() const noexcept { return may_fail_; }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return step_ ? step_->run(canvas) : empty();
  }

 private:
  static Problem empty() noexcept { return Error("AnyGenerator is empty; give it a generator"); }

  bool may_fail_ = true;
  std::shared_ptr<const detail::AnyStep> step_;
};

/// Holds any number of passes, which run in order as those of a Recipe do.
class AnyPass {
 public:
  /// With no pass, it changes nothing.
  AnyPass() = default;

  /// The options are kept in `arena`, which must outlive every copy.
  template <class P>
    requires(!std::derived_from<P, AnyPass> && Pass<P>)
  AnyPass(P options, Arena arena = {}) : steps_(arena) {
    steps_.push_back(detail::share_step<detail::PassStep<P>>(options, arena));
  }

  /// Adds passes to run after those that it has.
  AnyPass& then(AnyPass next) {
    for (auto& step : next.steps_) steps_.push_back(std::move(step));
    return *this;
  }

  [[nodiscard]] Problem validate(Size size) const {
    for (const auto& step : steps_) {
      if (Problem problem = step->validate(size)) return problem;
    }
    return std::nullopt;
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    for (const auto& step : steps_) {
      const auto run = [&] { return step->run(canvas); };
      // A lone pass is surveyed by whoever runs this.
      if (Problem problem = steps_.size() == 1 ? run() : detail::run_and_survey(canvas, run))
        return problem;
    }
    return std::nullopt;
  }

 private:
  List<std::shared_ptr<const detail::AnyStep>> steps_;
};

}  // namespace delvekit
