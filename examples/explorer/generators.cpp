#include "generators.hpp"

#include <algorithm>
#include <string>

#include <delvekit/data/registry.hpp>

dk::Plan explorer::Generator::at_depth(int depth) const {
  const std::string words =
      std::string(name) + (has_depth ? " depth=" + std::to_string(depth) : "");
  return dk::Plan::from_value(dk::JsonValue::of_text(words)).value();
}

std::vector<explorer::Generator> explorer::generators() {
  std::vector<Generator> all;
  for (const dk::StepSpec& step : dk::Registry::standard().steps()) {
    if (step.info.family != dk::Family::maze && step.info.family != dk::Family::dungeon) continue;
    if (step.info.name == "Cyclic")
      continue;  // the game places its own locks, and has no shortcuts
    const auto is_depth = [](const dk::OptionSpec& option) { return option.info.name == "depth"; };
    all.push_back(
        {step.info.name, std::any_of(step.options.begin(), step.options.end(), is_depth)});
  }
  return all;
}
