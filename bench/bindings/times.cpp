// The C++ side of survey.py.
#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/io/svg.hpp>
#include <delvekit/topologies/maze.hpp>

namespace {

namespace dk = delvekit;

using Call = std::function<void()>;

Call call_for(const std::string& call, const dk::Plan& plan, std::uint64_t seed) {
  if (call == "maze") return [=] { (void)plan.make_maze(seed).value().solution(); };
  if (call == "make" || call == "layout") return [=] { (void)plan.make(seed).value(); };
  const dk::LevelData level = plan.make(seed).value();
  if (call == "to_svg") return [=] { (void)dk::to_svg(level.grid, *level.layout); };
  if (call == "to_json") return [=] { (void)dk::to_json(level.grid, *level.layout); };
  return [text = dk::to_json(level.grid, *level.layout)] { (void)dk::from_json(text).value(); };
}

}  // namespace

int main() {
  std::string call;
  std::string text;
  for (std::size_t seeds = 0; std::getline(std::cin >> call >> seeds, text);) {
    const dk::Plan plan = dk::Plan::from_json(text).value();
    std::vector<Call> calls;
    while (calls.size() < seeds) calls.push_back(call_for(call, plan, calls.size()));
    std::vector least(seeds, std::numeric_limits<double>::infinity());
    for (std::size_t turn = 0; turn < 5 * seeds; ++turn) {
      const auto began = std::chrono::steady_clock::now();
      calls[turn % seeds]();
      const std::chrono::duration<double, std::micro> time =
          std::chrono::steady_clock::now() - began;
      least[turn % seeds] = std::min(least[turn % seeds], time.count());
    }
    std::cout << std::accumulate(least.begin(), least.end(), 0.0) / static_cast<double>(seeds)
              << '\n';
  }
}
