// Any text gives a plan or an error. A plan reads back as it was written, and makes its level or an
// error without raising one.
#include <delvekit/data/plan.hpp>
#include <delvekit/topologies/maze.hpp>

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace dk = delvekit;
  // Each file holds its own name.
  const dk::PlanOptions options{
      .load = [](std::string_view name, dk::FileUse /*use*/) { return std::string(name); },
      .limits = {.max_tiles = 1 << 13, .max_work = 1 << 20}};
  const auto plan = dk::Plan::from_json({reinterpret_cast<const char*>(data), size}, options);
  if (!plan) return 0;
  const auto again = dk::Plan::from_json(plan->to_json(), {.limits = options.limits});
  fuzz::require(again && again->to_value() == plan->to_value(), "the plan does not read back");
  if (plan->has_topology()) {
    fuzz::require(plan->make_maze(size).has_value(), "a plan that was read makes no maze");
    return 0;
  }
  const int floor = plan->floors() > 0 ? static_cast<int>(size) % plan->floors() : 0;
  const auto level = plan->make(size, floor);
  fuzz::require(!level || level->grid.size() == plan->size(floor), "the level has another size");
  return 0;
}
