#include <delvekit/catalog/locks.hpp>
#include <delvekit/catalog/passes.hpp>

#include "steps_of.hpp"

std::vector<studio::Step> studio::passes() {
  std::vector<Step> all = steps_of(dk::Passes{});
  for (const Step& step : steps_of(dk::LockPasses{})) all.push_back(step);
  return all;
}
