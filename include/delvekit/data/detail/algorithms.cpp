// Every generator and pass of the catalog is compiled here, once.
#include <delvekit/catalog/cyclic.hpp>
#include <delvekit/catalog/generators.hpp>
#include <delvekit/catalog/locks.hpp>
#include <delvekit/catalog/passes.hpp>

#include "designs.hpp"

namespace delvekit::detail {

/// Locks whose goal is the stairs down of whichever floor they are on.
struct LocksBeforeStairs {
  Locks locks;

  [[nodiscard]] Problem validate(Size size) const { return locks.validate(size); }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    Locks on_floor = locks;
    const Context* const context = canvas.context();
    if (context != nullptr && canvas.size().contains(context->planned_down)) {
      on_floor.goal = context->planned_down;
    }
    return on_floor.apply(canvas);
  }
};

inline AnyPass pass_of(Locks locks, const Builder& builder) {
  if (builder.has_floors && !locks.goal) return LocksBeforeStairs{std::move(locks)};
  return locks;
}

std::vector<AnyPass> passes_of(const LevelDesign& design, const Builder& builder) {
  std::vector<AnyPass> all = design.pass;
  if (design.locks) all.push_back(pass_of({.count = *design.locks}, builder));
  return all;
}

std::vector<StepSpec> library_generators() {
  std::vector<StepSpec> all;
  for_each_generator([&](auto defaults) { all.push_back(step_spec(std::move(defaults))); });
  all.push_back(step_spec(Cyclic{}));
  return all;
}

std::vector<StepSpec> library_passes() {
  std::vector<StepSpec> all;
  const auto add = [&]<class P>(P defaults) {
    if constexpr (std::same_as<P, Locks>) {
      all.push_back(step_spec(defaults, [](Locks&& locks, const Node&, Builder& builder) {
        return pass_of(std::move(locks), builder);
      }));
    } else {
      all.push_back(step_spec(std::move(defaults)));
    }
  };
  for_each_pass(add);
  LockPasses::for_each(add);
  return all;
}

}  // namespace delvekit::detail
