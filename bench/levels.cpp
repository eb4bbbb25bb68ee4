// Whole levels beside Y and, if DELVEKIT_BASELINE is set, beside that release.
#include "levels/recipes.hpp"
#include "race.hpp"

namespace bench {
namespace {

std::string time_level(const std::string& prefix, const WholeLevel& level, dk::Size size) {
  return add(name_of(prefix + level.name, size),
             [=] { return level.prepare(size.width, size.height); });
}

const Suite suite([] {
  const std::vector<WholeLevel> levels = current_levels();
  for (const dk::Size size : {dk::Size{81, 51}, dk::Size{257, 161}, dk::Size{811, 511}}) {
    for (std::size_t row = 0; row < levels.size(); ++row) {
      const std::string ours = time_level("Level: ", levels[row], size);
      ratios().push_back({"Whole levels, against Y", ours, textbook(size)});
#ifdef DELVEKIT_HAS_BASELINE
      const std::string before = time_level("Level: baseline ", baseline_levels()[row], size);
      ratios().push_back(
          {"Whole levels, against the baseline", ours, before, 0, 1, "the baseline"});
#endif
    }
  }
});

}  // namespace
}  // namespace bench
