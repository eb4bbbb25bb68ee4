#include "input.hpp"

#include <numeric>
#include <random>

#include "maze.hpp"
#include "terminal.hpp"

namespace cli {

using studio::Refusal;
using studio::Typed;

std::uint64_t seed_of(const Arguments& arguments) {
  // As in a plan, "auto" is no seed.
  const auto given = arguments.get("seed");
  if (given && !studio::same_name(given->text, "auto")) return given->seed();
  const std::uint64_t seed = std::random_device{}();
  tell("seed " + std::to_string(seed));
  return seed;
}

dk::Plan plan_of(const Arguments& arguments) {
  if (!arguments.plan["generator"] && arguments.plan["floors"].items.empty()) {
    throw Refusal("name a generator, such as bsp; 'delvekit list' shows them all");
  }
  const auto load = [&](std::string_view name, dk::FileUse use) -> dk::Result<std::string> {
    if (use == dk::FileUse::prefab) return load_map(arguments, name, Use::prefab);
    return load_map(arguments, name, use == dk::FileUse::mask ? Use::mask : Use::map);
  };
  dk::Plan plan = with_puzzle(
      dk::Plan::from_value(arguments.plan, {.load = load, .limits = studio::no_limits}).value(),
      arguments);
  if (plan.floors() == 0 && !plan.corner() && !plan.has_topology()) {
    if (const dk::Problem problem = dk::validate(plan.size(), plan)) dk::fail(*problem);
  }
  return plan;
}

std::optional<dk::Plan> changes_of(const Arguments& arguments) {
  if (!arguments.plan["pass"] && !arguments.plan["locks"]) return std::nullopt;
  return dk::Plan::from_value(arguments.plan, {.limits = studio::no_limits}).value();
}

std::vector<int> floors_of(const Arguments& arguments, const dk::Plan& plan) {
  if (const auto floor = arguments.get("floor")) {
    if (plan.floors() == 0) throw Refusal("--floor picks one of a stack; give --floors too");
    return {floor->whole(0, plan.floors() - 1)};
  }
  std::vector<int> all(static_cast<std::size_t>(std::max(plan.floors(), 1)));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace cli
