// The generators, passes and scores that a plan may name: the library's, and a game's own.
//
//     template <> struct dk::About<Moat> { ... };   // as catalog/about.hpp describes
//
//     dk::Registry registry;
//     registry.add<Moat>();
//     dk::Plan plan = dk::Plan::from_json(text, {.registry = &registry}).value();
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <delvekit/any.hpp>
#include <delvekit/catalog/about.hpp>

#include "detail/binding.hpp"
#include "option_spec.hpp"
#include "plan.hpp"

namespace delvekit {

/// A generator or a pass, as a plan knows it.
struct StepSpec {
  AlgorithmInfo info{};
  std::vector<OptionSpec> options{};
  /// For the library's own use.
  std::function<detail::MadeStep(const detail::Node&, detail::Builder&)> make{};

  /// Its "type" in a plan: "room_packer" for RoomPacker.
  [[nodiscard]] std::string type() const;
  /// Which options may hold it: those of kind `generator`, `pass` or `topology`.
  [[nodiscard]] OptionKind kind() const noexcept;
};

/// Rates a level for "best_of"; higher is better.
struct NamedScore {
  std::string name;
  detail::Score score;
};

namespace detail {

/// `finish(algorithm, node, builder)` makes the step from the options that were read.
template <Described A, class Finish>
StepSpec step_spec(A defaults, Finish finish) {
  return {About<A>::info, specs_of(defaults), [=](const Node& node, Builder& builder) {
            A algorithm = defaults;
            assign_members(algorithm, node, builder);
            return MadeStep(finish(std::move(algorithm), node, builder));
          }};
}

template <Described A>
StepSpec step_spec(A defaults) {
  return step_spec(std::move(defaults), [](A&& algorithm, const Node&, Builder&) {
    using Any = std::conditional_t<About<A>::info.family == Family::pass, AnyPass, AnyGenerator>;
    return Any(std::move(algorithm));
  });
}

}  // namespace detail

/// Names match whatever their case and punctuation. A new entry replaces one of the same name.
class Registry {
 public:
  /// With all that the library has.
  Registry();

  /// One that nothing was added to.
  static const Registry& standard();

  /// Adds a generator, or a pass if its family says so. What a plan leaves out stays as it is in
  /// `defaults`, so that may also hold what no plan can give, such as a pointer to the game.
  template <Described A>
    requires Algorithm<A> || Pass<A>
  Registry& add(A defaults = {}) {
    return add_step(detail::step_spec(std::move(defaults)));
  }

  Registry& add_score(std::string name, std::function<double(const Grid&, const Layout&)> score);

  /// The library's in the order of the manual, and then the game's.
  [[nodiscard]] const std::vector<StepSpec>& steps() const noexcept { return steps_; }
  [[nodiscard]] const std::vector<NamedScore>& scores() const noexcept { return scores_; }
  /// Null if there is none.
  [[nodiscard]] const StepSpec* find(std::string_view name) const;

  /// The members of a plan itself.
  static const std::vector<OptionSpec>& plan_options();

  /// A JSON Schema (draft 7) of the plans that it can read, by which an editor completes and checks
  /// them.
  [[nodiscard]] std::string schema() const;

 private:
  Registry& add_step(StepSpec step);

  std::vector<StepSpec> steps_;
  std::vector<NamedScore> scores_;
};

}  // namespace delvekit
