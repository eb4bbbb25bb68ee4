#include "input.hpp"

#include <random>

#include "terminal.hpp"

namespace cli {

using studio::Refusal;
using studio::Typed;

std::uint64_t seed_of(const Arguments& arguments) {
  if (const auto seed = arguments.get("seed")) return seed->seed();
  const std::uint64_t seed = std::random_device{}();
  tell("seed " + std::to_string(seed));
  return seed;
}

std::vector<studio::Step> passes_of(const Arguments& arguments) {
  std::vector<studio::Step> passes;
  for (const Typed pass : arguments.all("pass")) passes.push_back(studio::Step::pass(pass.text));
  if (const auto locks = arguments.get("locks")) {
    passes.push_back(studio::Step::pass("locks count=" + std::to_string(locks->whole())));
  }
  return passes;
}

studio::Plan plan_of(const Arguments& arguments) {
  const auto generator = arguments.get("generator");
  if (!generator) throw Refusal("name a generator, such as bsp; 'delvekit list' shows them all");
  studio::Plan plan{studio::Step::generator(generator->text), passes_of(arguments)};
  for (const Setting& option : arguments.options)
    plan.generator.set({option.name, option.values.front()});
  if (const auto mask = arguments.get("mask")) {
    plan.shape.emplace();
    if (mask->text != "circle") {
      plan.shape->drawing = read_level(mask->text, reading_of(arguments, Use::mask)).grid;
      plan.size = plan.shape->drawing->size();
    }
  }
  if (const auto size = arguments.get("size")) plan.size = size->size();
  if (const auto corner = arguments.get("endless")) plan.window = corner->far_point();
  studio::validate(plan);
  plan.seed = seed_of(arguments);
  return plan;
}

}  // namespace cli
