#include "designs.hpp"
#include "spelling.hpp"

namespace delvekit {

std::string StepSpec::type() const { return detail::snake_case(info.name); }

OptionKind StepSpec::kind() const noexcept {
  if (info.family == Family::topology) return OptionKind::topology;
  return info.family == Family::pass ? OptionKind::pass : OptionKind::generator;
}

Registry::Registry() : steps_(detail::library_generators()), scores_(detail::library_scores()) {
  for (StepSpec& step : detail::library_designs()) steps_.push_back(std::move(step));
  steps_.push_back(detail::library_flow());
  for (StepSpec& step : detail::library_passes()) steps_.push_back(std::move(step));
  for (StepSpec& step : detail::library_topologies()) steps_.push_back(std::move(step));
}

const Registry& Registry::standard() {
  static const Registry registry;
  return registry;
}

Registry& Registry::add_step(StepSpec step) {
  for (const OptionSpec& option : step.options) {
    if (option.info.name == "type") fail(Error(step.info.name, ": no option may be named type"));
  }
  std::erase_if(steps_, [&](const StepSpec& old) {
    return detail::same_name(old.info.name, step.info.name);
  });
  steps_.push_back(std::move(step));
  return *this;
}

Registry& Registry::add_score(std::string name,
                              std::function<double(const Grid&, const Layout&)> score) {
  std::erase_if(scores_, [&](const NamedScore& old) { return detail::same_name(old.name, name); });
  scores_.push_back({std::move(name), std::move(score)});
  return *this;
}

const StepSpec* Registry::find(std::string_view name) const {
  const std::string plain = detail::plain_name(name);
  for (const StepSpec& step : steps_) {
    if (detail::plain_name(step.info.name) == plain) return &step;
  }
  return nullptr;
}

const std::vector<OptionSpec>& Registry::plan_options() {
  static const std::vector<OptionSpec> options = [] {
    detail::PlanDesign plan;
    std::vector<detail::FloorDesign> floors;
    std::vector<OptionSpec> all = detail::specs_of(plan);
    all.push_back(detail::spec_of(
        {"floors", "A stack: how many floors, or how each differs from the plan's own level"},
        floors));
    return all;
  }();
  return options;
}

}  // namespace delvekit
