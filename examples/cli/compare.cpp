// Times generators, and shows their textures side by side.
#include <algorithm>
#include <chrono>

#include <studio/making.hpp>

#include "arguments.hpp"
#include "terminal.hpp"

namespace cli {

void compare(const Arguments& arguments) {
  const int count = arguments.get("count", "20").whole(1, 1000000);
  const std::uint64_t first_seed = arguments.get("seed", "1").seed();
  const delvekit::Size size = arguments.get("size", "201x201").size();
  std::vector<studio::Step> generators;
  for (const studio::Typed name : arguments.all("generators")) {
    generators.push_back(studio::Step::generator(name.text));
  }
  if (generators.empty()) {
    // Those that need more space sit the race out. If all do, the first says why.
    for (const studio::Step& step : studio::generators()) {
      if (!studio::plan_of(step, delvekit::Plan::usual_size).validate(size))
        generators.push_back(step);
    }
    if (generators.empty()) generators = studio::generators();
  }
  std::vector<delvekit::Plan> plans;
  plans.reserve(generators.size());
  for (const studio::Step& generator : generators)
    plans.push_back(studio::plan_of(generator, size));

  std::vector<std::vector<std::string>> rows{{"generator", "microseconds"}};
  {
    Progress progress("");
    studio::Level level{delvekit::Grid(size.width, size.height)};
    for (const studio::Step& generator : generators) {
      progress.at("comparing " + generator.text(), rows.size() - 1, generators.size());
      const delvekit::Plan& algorithm = plans[rows.size() - 1];
      studio::Texture texture;
      std::vector<std::chrono::duration<double, std::micro>> times;
      for (int i = 0; i < count; ++i) {
        delvekit::Rng rng(first_seed + static_cast<std::uint64_t>(i));
        const auto began = std::chrono::steady_clock::now();
        level.layout = delvekit::generate(level.grid, rng, algorithm);
        times.emplace_back(std::chrono::steady_clock::now() - began);
        texture.add(level);
      }
      std::sort(times.begin(), times.end());
      rows.push_back(
          {generator.text(), studio::Figure{"", times[times.size() / 2].count(), 1}.text()});
      for (const studio::Figure& figure : texture.means()) {
        if (rows.size() == 2) rows.front().emplace_back(figure.name);
        rows.back().push_back(figure.text());
      }
    }
  }
  print(studio::text_of(size) + " tiles, " + std::to_string(count) +
        " seeds each: the median time, and mean metrics\n\n" + to_table(rows, 1));
}

}  // namespace cli
