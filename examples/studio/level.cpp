#include "level.hpp"

#include <cstdio>
#include <set>

#include <delvekit/io/detail/terrain.hpp>
#include <delvekit/query/furthest.hpp>
#include <delvekit/query/pacing.hpp>
#include <delvekit/query/paths.hpp>
#include <delvekit/query/regions.hpp>

namespace studio {
namespace {

std::optional<dk::Point> first_open(const dk::Grid& grid) {
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      if (dk::is_walkable(grid.get({x, y}))) return dk::Point{x, y};
    }
  }
  return std::nullopt;
}

std::vector<dk::Point> open_on_border(const dk::Grid& grid) {
  std::vector<dk::Point> open;
  for (int y = 0; y < grid.height(); ++y) {
    const bool whole_row = y == 0 || y == grid.height() - 1 || grid.width() == 1;
    for (int x = 0; x < grid.width(); x += whole_row ? 1 : grid.width() - 1) {
      if (dk::is_walkable(grid.get({x, y}))) open.push_back({x, y});
    }
  }
  return open;
}

/// A wide lock has several entries, and counts once.
std::size_t count_locks(const dk::Layout& layout) {
  std::set<int> groups;
  std::size_t count = 0;
  for (const dk::Lock& lock : layout.locks)
    count += lock.group == 0 || groups.insert(lock.group).second ? 1U : 0U;
  return count;
}

void require_open(const dk::Grid& grid, std::string_view name, std::optional<dk::Point> p) {
  if (!p || dk::is_walkable(grid.get(*p))) return;
  Typed{name, text_of(*p)}.refuse("a walkable tile of the " + text_of(grid.size()) +
                                  " map, counted from 0,0 at the top left");
}

}  // namespace

bool has_terrain(const Level& level) {
  bool found = false;
  dk::detail::for_each_point(dk::bounds_of(level.grid), [&](dk::Point p) {
    found = found || dk::detail::is_terrain(level.grid.get(p));
  });
  return found;
}

std::optional<Ends> ends_of(const Level& level, std::optional<dk::Point> from,
                            std::optional<dk::Point> to) {
  require_open(level.grid, "from", from);
  require_open(level.grid, "to", to);
  if (level.layout) {
    if (!from) from = level.layout->start;
    if (!to) to = level.layout->marker("goal");
    if (!to) to = level.layout->exit;
  } else if (const auto openings = open_on_border(level.grid); openings.size() == 2) {
    if (!from) from = openings[to == openings[0] ? 1 : 0];
    if (!to) to = openings[from == openings[1] ? 0 : 1];
  }
  if (!from) from = first_open(level.grid);
  if (!from) return std::nullopt;
  return Ends{*from, to ? *to : dk::furthest(level.grid, *from).at};
}

std::vector<dk::Point> solve(const Level& level, Ends ends) {
  const std::optional<dk::Path> path = dk::find_path(level.grid, ends.from, ends.to);
  if (!path) return {};
  return {path->points.begin(), path->points.end()};
}

std::vector<dk::Point> solution_of(const Level& level) {
  const std::optional<Ends> ends = ends_of(level);
  if (!ends) return {};
  const std::optional<dk::Layout>& layout = level.layout;
  if (!layout || (layout->locks.empty() && layout->shortcuts.empty())) return solve(level, *ends);
  const dk::Result<dk::Pacing> pacing = dk::pacing(level.grid, *layout, {.goal = ends->to});
  if (!pacing) return {};
  return {pacing->critical_path.begin(), pacing->critical_path.end()};
}

dk::Metrics measure(const Level& level) {
  const std::optional<Ends> ends = ends_of(level);
  if (!ends) return dk::metrics(level.grid);
  return dk::metrics(level.grid, {.from = ends->from, .to = ends->to});
}

std::string Figure::text() const {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
  return digits.data();
}

std::vector<Figure> figures_of(const Level& level) {
  std::vector<Figure> figures;
  const auto count = [&](std::string_view name, auto number) {
    figures.push_back({name, static_cast<double>(number)});
  };
  const dk::Metrics metrics = measure(level);
  count("width", level.grid.width());
  count("height", level.grid.height());
  count("open_tiles", metrics.open_tiles);
  figures.push_back({"open_share", metrics.open_share, 3});
  count("regions", dk::regions(level.grid).count());
  count("loops", metrics.loops);
  count("cells", metrics.cells);
  count("dead_ends", metrics.dead_ends);
  count("junctions", metrics.junctions);
  count("crossroads", metrics.crossroads);
  figures.push_back({"straightness", metrics.straightness, 3});
  figures.push_back({"river", metrics.river, 2});
  if (metrics.solution_length) count("solution_length", *metrics.solution_length);
  if (level.layout) {
    count("rooms", level.layout->rooms.size());
    count("doors", level.layout->doors.size());
    count("locks", count_locks(*level.layout));
    count("keys", level.layout->keys.size());
  }
  return figures;
}

void Texture::add(const Level& level) {
  const dk::Metrics metrics = measure(level);
  std::vector<Figure> figures{
      {"open %", 100 * metrics.open_share, 1},
      {"dead ends %", 100 * metrics.share(metrics.dead_ends), 1},
      {"forks %", 100 * metrics.share(metrics.junctions + metrics.crossroads), 1},
      {"straight %", 100 * metrics.straightness, 1},
      {"river", metrics.river, 1},
      {"walk", static_cast<double>(metrics.solution_length.value_or(0))},
      {"loops", static_cast<double>(metrics.loops), 1},
      {"rooms", level.layout ? static_cast<double>(level.layout->rooms.size()) : 0, 1}};
  for (std::size_t i = 0; i < sums_.size(); ++i) figures[i].value += sums_[i].value;
  sums_ = figures;
  ++count_;
}

std::vector<Figure> Texture::means() const {
  std::vector<Figure> means = sums_;
  for (Figure& figure : means) figure.value /= count_;
  return means;
}

}  // namespace studio
