// delvekit_survey [PATTERN [WIDTHxHEIGHT...]]
//
// Times the cases whose names match the regular expression, such as "Scatter.*/Grid", and prints
// nanoseconds per tile, the slowest first.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <regex>

#include <delvekit/data/plan.hpp>
#include <delvekit/dungeons/bsp.hpp>
#include <delvekit/dungeons/caves.hpp>
#include <delvekit/mazes/backtracker.hpp>
#include <delvekit/query/furthest.hpp>

#include "survey.hpp"

namespace survey {

void keep(const void* /*result*/) {}

namespace {

/// Small maps are timed on many levels, so that the branch predictor cannot learn one.
constexpr std::int64_t tiles_to_time = 100'000;
/// A case is timed up to three times, and no more levels or rounds are begun after this long.
constexpr std::chrono::milliseconds patience(150);

constexpr std::array map_names{"",          " on a maze", " on rooms", " on caves", " on a field",
                               " on noise", " on Delve"};

/// One room as large as the map, with this share of it turned to wall at random.
struct Field {
  double walls = 0;

  void carve(dk::Canvas& canvas) const {
    const dk::Rect inside = canvas.interior();
    for (dk::Point p = inside.origin(); p.y < inside.bottom(); ++p.y) {
      for (p.x = inside.x; p.x < inside.right(); ++p.x) {
        if (!canvas.rng().chance(walls)) canvas.set(p, dk::Tile::floor);
      }
    }
    canvas.layout().start = inside.center();
    canvas.fill(dk::Rect{inside.center().x, inside.center().y, 1, 1}.grown(1), dk::Tile::floor);
  }
};

Level make_level(Map map, dk::Size size, dk::Rng& rng) {
  Level level{dk::Grid(size.width, size.height), {}, {}};
  const auto make = [&](const auto& algorithm) {
    level.layout = dk::generate(level.tiles, rng, algorithm);
    level.goal = dk::furthest(level.tiles, level.layout.start).at;
  };
  switch (map) {
    case Map::blank:
      break;
    case Map::maze:
      make(dk::Backtracker{});
      break;
    case Map::rooms:
      make(dk::Bsp{});
      break;
    case Map::caves:
      make(dk::Caves{});
      break;
    case Map::field:
      make(Field{});
      break;
    case Map::noise:
      make(Field{.walls = 0.35});
      break;
    case Map::delve:
      make(dk::Plan::from_json(R"({"generator": "delve"})").value());
      break;
  }
  return level;
}

std::vector<Level> make_levels(Map map, dk::Size size) {
  std::vector<Level> made;
  dk::Rng rng(1);
  while (std::ssize(made) * size.area() < tiles_to_time) made.push_back(make_level(map, size, rng));
  return made;
}

/// Nanoseconds per tile in the best round; nothing if the size or the options are refused.
std::optional<double> time_per_tile(const Case& timed, const std::vector<Level>& all) try {
  using Clock = std::chrono::steady_clock;
  const auto is_late = [end = Clock::now() + patience] { return Clock::now() > end; };
  std::optional<double> best;
  for (std::uint64_t round = 0, seed = 0; round < 3 && !(best && is_late()); ++round) {
    std::chrono::duration<double, std::nano> spent{};
    const Stopwatch stopwatch = [&](const std::function<void()>& call) {
      const Clock::time_point start = Clock::now();
      call();
      spent += Clock::now() - start;
    };
    double tiles = 0;
    for (const Level& level : all) {
      Turn turn{level.layout, level.goal, dk::Rng(++seed)};
      timed.run(level, turn, stopwatch);
      tiles += static_cast<double>(level.tiles.size().area());
      if (!best && is_late()) break;
    }
    best = std::min(best.value_or(spent.count() / tiles), spent.count() / tiles);
  }
  return best;
} catch (const dk::Error&) {
  return std::nullopt;
}

struct Row {
  std::string name;
  const Case* timed;
  std::vector<std::optional<double>> timings{};
  double worst = 0;
};

void print(const std::vector<Row>& rows, const std::vector<dk::Size>& sizes) {
  std::printf("Nanoseconds per tile; - refused its options or the size.\n\n| case |");
  for (const dk::Size size : sizes) std::printf(" %dx%d |", size.width, size.height);
  std::printf("\n|---|");
  for (std::size_t column = 0; column < sizes.size(); ++column) std::printf("--:|");
  for (const Row& row : rows) {
    std::printf("\n| %s |", row.name.c_str());
    for (const std::optional<double> per_tile : row.timings) {
      if (per_tile) {
        std::printf(" %.1f |", *per_tile);
      } else {
        std::printf(" - |");
      }
    }
  }
  std::printf("\n");
}

void run(const std::regex& pattern, const std::vector<dk::Size>& sizes) {
  std::vector<Case> cases;
  for (const auto add :
       {add_generators, add_passes, add_queries, add_exports, add_plans, add_commands})
    add(cases);
  std::vector<Row> rows;
  for (const Case& each : cases) {
    const std::string name =
        each.call + map_names[static_cast<std::size_t>(each.map)] + "/" + each.grid;
    if (std::regex_search(name, pattern)) rows.push_back({name, &each});
  }
  for (const dk::Size size : sizes) {
    std::fprintf(stderr, "%zu cases at %dx%d\n", rows.size(), size.width, size.height);
    std::map<Map, std::vector<Level>> made;
    for (Row& row : rows) {
      std::vector<Level>& all = made[row.timed->map];
      if (all.empty()) all = make_levels(row.timed->map, size);
      row.timings.push_back(time_per_tile(*row.timed, all));
      row.worst = std::max(row.worst, row.timings.back().value_or(0));
    }
  }
  // The command goes last, since on a small map it times little but the start of a process.
  const auto rank = [](const Row& row) {
    return std::pair(row.name.ends_with("/command"), -row.worst);
  };
  std::sort(rows.begin(), rows.end(),
            [&](const Row& a, const Row& b) { return rank(a) < rank(b); });
  print(rows, sizes);
}

dk::Size size_from(const char* text) {
  dk::Size size;
  if (std::sscanf(text, "%9dx%9d", &size.width, &size.height) != 2 || size.width < 15 ||
      size.height < 15) {
    throw std::runtime_error(std::string(text) + " is not a size of at least 15x15");
  }
  return size;
}

}  // namespace
}  // namespace survey

int main(int argc, char** argv) try {
  std::vector<delvekit::Size> sizes;
  for (int i = 2; i < argc; ++i) sizes.push_back(survey::size_from(argv[i]));
  if (sizes.empty())
    sizes = {{21, 21}, {80, 50}, {1000, 1000}, {4000, 4000}, {15, 20000}, {20000, 15}};
  survey::run(std::regex(argc > 1 ? argv[1] : ""), sizes);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\nusage: delvekit_survey [PATTERN [WIDTHxHEIGHT...]]\n", error.what());
  return 1;
}
