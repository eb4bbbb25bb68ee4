// The C functions for paths, distances and sight.
#include <algorithm>
#include <memory>
#include <vector>

#include <delvekit/grid/view.hpp>
#include <delvekit/query/distances.hpp>
#include <delvekit/query/field_of_view.hpp>
#include <delvekit/query/line_of_sight.hpp>
#include <delvekit/query/paths.hpp>

#include "boundary.hpp"

using namespace delvekit;
using c::given;
using c::guarded;

namespace {

using View = GridView<const Tile>;

constexpr TileSet kinds_in(std::uint32_t bits) noexcept {
  TileSet kinds;
  for (const Tile kind : tile_kinds) {
    if ((bits >> static_cast<unsigned>(kind) & 1U) != 0) kinds = kinds | kind;
  }
  return kinds;
}

static_assert(kinds_in(DK_WALKABLE) == walkable && kinds_in(DK_TRANSPARENT) == transparent);
static_assert(static_cast<int>(tile_kinds.back()) == DK_SECRET_DOOR, "delvekit.h lacks a kind");
static_assert(DK_NO_LIMIT == any_radius);

View view_of(const dk_grid* grid) {
  given("grid", grid);
  return {reinterpret_cast<const Tile*>(grid->tiles), {grid->width, grid->height}};
}

constexpr std::ptrdiff_t index_of(Point p, std::ptrdiff_t width) noexcept {
  return p.y * width + p.x;
}

Movement movement_of(const dk_movement* from, Size size) {
  if (from == nullptr) return {};
  const TileSet kinds = kinds_in(from->cross);
  Movement movement{
      .moves = from->diagonal ? Moves::eight : Moves::four, .cross = kinds, .body = from->body};
  if (from->range != DK_NO_LIMIT) movement.range = from->range;
  if (from->costs != nullptr) {
    const auto cost = [costs = from->costs, size](Point p) {
      return size.contains(p) ? costs[index_of(p, size.width)] : 0;
    };
    movement.cost = cost;
    movement.cross = [=](Point p, Tile tile) { return kinds.contains(tile) && cost(p) != 0; };
  }
  return movement;
}

struct OwnedPath : dk_path {
  std::vector<dk_point> owned;
};

}  // namespace

dk_path* dk_find_path(const dk_grid* grid, int32_t from_x, int32_t from_y, int32_t to_x,
                      int32_t to_y, const dk_movement* movement, dk_error* error) {
  return guarded(error, [&] {
    const View view = view_of(grid);
    const Found<Path> found =
        find_path(view, {from_x, from_y}, {to_x, to_y}, movement_of(movement, view.size()));
    auto path = std::make_unique<OwnedPath>();
    if (found) {
      for (const Point p : found->points) path->owned.push_back(c::to_c(p));
      path->points = path->owned.data();
      path->count = static_cast<std::int32_t>(path->owned.size());
      path->cost = found->cost;
    }
    return path.release();
  });
}

void dk_path_free(dk_path* path) { delete static_cast<OwnedPath*>(path); }

bool dk_distances(const dk_grid* grid, const dk_point* sources, int32_t count,
                  const dk_movement* movement, int32_t* distances, dk_error* error) {
  return guarded(error, [&] {
    const View view = view_of(grid);
    given("sources", sources, count);
    std::vector<Point> from;
    from.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index)
      from.push_back({sources[index].x, sources[index].y});
    const DistanceMap map = distance_map(view, from, movement_of(movement, view.size()));
    std::fill_n(given("distances", distances), view.size().area(), DK_UNREACHED);
    map.for_each([&](Point p, int cost) { distances[index_of(p, view.width())] = cost; });
    return true;
  });
}

bool dk_field_of_view(const dk_grid* grid, int32_t x, int32_t y, int32_t radius,
                      uint32_t see_through, uint8_t* seen, dk_error* error) {
  return guarded(error, [&] {
    const View view = view_of(grid);
    const FieldOfView field = field_of_view(view, {x, y}, radius, {kinds_in(see_through)});
    std::fill_n(given("seen", seen), view.size().area(), std::uint8_t{0});
    for (const Point p : field) seen[index_of(p, view.width())] = 1;
    return true;
  });
}

bool dk_line_of_sight(const dk_grid* grid, int32_t from_x, int32_t from_y, int32_t to_x,
                      int32_t to_y, int32_t radius, uint32_t see_through, uint8_t* seen,
                      dk_error* error) {
  return guarded(error, [&] {
    const SightOptions sight{kinds_in(see_through)};
    const bool clear = line_of_sight(view_of(grid), {from_x, from_y}, {to_x, to_y}, radius, sight);
    *given("seen", seen) = clear ? 1 : 0;
    return true;
  });
}
