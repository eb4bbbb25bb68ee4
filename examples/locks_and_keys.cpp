// Three locked doors, their keys, and what it takes to finish the level.
#include <cstdio>
#include <string_view>
#include <vector>

#include <delvekit/level_design.hpp>

namespace dk = delvekit;

int main() {
  dk::Grid grid(71, 27);
  dk::Rng rng(2);
  dk::Layout level = dk::generate<dk::Bsp>(grid, rng, {.loop_chance = 0});
  dk::apply<dk::Locks>(grid, rng, level, {.count = 3});

  const dk::Pacing pacing = dk::pacing(grid, level).value();
  std::vector<dk::Mark> marks{{level.start, "@"}, {pacing.critical_path.back(), ">"}};
  const auto letter = [](std::string_view letters, int kind) {
    return letters.substr(static_cast<std::size_t>(kind), 1);
  };
  for (const dk::Lock& lock : level.locks) marks.push_back({lock.at, letter("ABC", lock.kind)});
  for (const dk::Key& key : level.keys) marks.push_back({key.at, letter("abc", key.kind)});
  std::fputs(dk::to_text(grid, {}, marks).c_str(), stdout);
  std::printf("It takes %zu steps from @ to >.\n", pacing.critical_path.size() - 1);

  // The checker judges any placement. Put the first key behind the last lock, and it objects.
  level.keys.front().at = pacing.critical_path.back();
  std::printf("With a moved to >, the level is %s.\n",
              dk::check_locks(grid, level) ? "safe" : "a trap");
}
