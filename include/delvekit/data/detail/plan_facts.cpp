// What can be told of a checked plan without building it.
#include "plan_checker.hpp"

// NOLINTBEGIN(misc-no-recursion): a plan is at most `PlanLimits::max_depth` deep
namespace delvekit::detail {

double runs_of(const JsonValue& object, Options options, const Registry& registry) {
  double repeats = 1;
  double inner = 0;
  for (const OptionSpec& option : options) {
    const JsonValue& given = object[option.info.name] ? object[option.info.name] : option.usual;
    if (!given) continue;
    if (option.info.cost > 0) {
      // A list of records, such as a flow's rooms, adds to the work. A count multiplies it.
      double& sum = option.kind == OptionKind::record ? inner : repeats;
      sum += option.info.cost * (option.is_list ? static_cast<double>(given.items.size())
                                                : larger(0.0, given.fraction().value_or(0)));
    }
    for (const JsonValue& item : option.is_list ? std::span(given.items) : std::span(&given, 1)) {
      if (option.kind == OptionKind::record) {
        inner += runs_of(item, option.members, registry) - 1;
      } else if (option.kind == OptionKind::generator || option.kind == OptionKind::pass) {
        const StepSpec* const step = registry.find((item.is_scalar() ? item : item["type"]).text);
        if (step != nullptr) inner += runs_of(item, step->options, registry);
      }
    }
  }
  return repeats * (1 + inner);
}

bool has_mask(const JsonValue& generator) {
  for (const JsonValue& option : generator.items) {
    if (option.name == "mask" || option.name == "patch" || has_mask(option)) return true;
  }
  return false;
}

bool is_designed(const JsonValue& generator) {
  const std::string& type = (generator.is_scalar() ? generator : generator["type"]).text;
  return generator && (type == "flow" || type == "cyclic" || is_designed(generator["generator"]));
}

bool has_own_locks(const JsonValue& generator, const Registry& registry) {
  const StepSpec* const step =
      registry.find((generator.is_scalar() ? generator : generator["type"]).text);
  if (step == nullptr) return false;
  const OptionSpec* const locks = find_option(step->options, "locks");
  return (locks != nullptr && locks->kind == OptionKind::whole && !locks->is_list) ||
         has_own_locks(generator["generator"], registry);
}

}  // namespace delvekit::detail
// NOLINTEND(misc-no-recursion)
