#include "level.hpp"

#include <utility>

#include <delvekit/passes/holes.hpp>
#include <delvekit/passes/locks.hpp>
#include <delvekit/passes/narrow.hpp>
#include <delvekit/query/furthest.hpp>
#include <delvekit/query/placement.hpp>
#include <delvekit/world/floors.hpp>

namespace explorer {
namespace {

/// Spreads the floors over Delve's depths, from 1 to 12, so that even a short game sees it change.
int danger_of(int floor, int floors) { return 1 + 6 * (2 * floor + 1) / floors; }

/// The better the metal, the fewer its piles.
void scatter_money(Level& level, dk::Rect area, dk::Rng& rng) {
  const auto is_bare = [&](dk::Point p, dk::Tile tile) {
    return tile == dk::Tile::floor && p != level.start && level.thing_at(p) == nullptr;
  };
  int tiles_per_pile = 300;
  for (const Thing::Kind metal : {Thing::copper, Thing::silver, Thing::gold}) {
    const int piles = 1 + area.width * area.height / tiles_per_pile;
    for (const dk::Point p :
         dk::random_tiles(level.grid, rng, piles, {.on = is_bare, .in = area, .apart = 4})) {
      level.things.push_back({metal, p, rng.between(2, 9)});
    }
    tiles_per_pile *= 2;
  }
}

/// Secret rooms and treasure rooms are worth the search.
void hide_gold(Level& level, dk::Rng& rng) {
  for (const dk::Room& room : level.layout.rooms) {
    if (room.role.view() != "secret" && room.role.view() != "treasure") continue;
    const dk::Point middle = room.bounds.center();
    if (level.thing_at(middle) == nullptr)
      level.things.push_back({Thing::gold, middle, rng.between(10, 30)});
  }
}

}  // namespace

const Thing* Level::thing_at(dk::Point p) const {
  for (const Thing& thing : things) {
    if (thing.at == p) return &thing;
  }
  return nullptr;
}

bool Level::has(Thing::Kind kind, dk::Point p) const {
  const Thing* thing = thing_at(p);
  return thing != nullptr && thing->kind == kind;
}

dk::Tile Level::apparent(dk::Point p) const {
  const dk::Tile tile = grid.get(p);
  if (tile != dk::Tile::secret_door) return tile;
  return has(Thing::open_door, p) ? dk::Tile::door : dk::Tile::wall;
}

bool Level::hides_door(dk::Point p) const {
  return grid.get(p) == dk::Tile::secret_door && apparent(p) == dk::Tile::wall;
}

std::string_view Level::role_at(dk::Point p) const {
  const int room = layout.room_at(p);
  return room == dk::no_room ? "" : layout.rooms[static_cast<std::size_t>(room)].role.view();
}

Level make_floor(const Settings& settings, int depth) {
  Level level(settings.size);
  dk::Rng rng(dk::mix_seed(settings.seed, static_cast<std::uint64_t>(depth)));
  const dk::Plan generator = settings.generator.at_depth(danger_of(depth, settings.floors));
  auto [layout, up, down] =
      dk::Floors(settings.seed, settings.size).generate(level.grid, depth, generator);

  if (settings.generator.name != "Delve") dk::apply<dk::Holes>(level.grid, rng, layout);
  dk::apply<dk::Narrow>(level.grid, rng, layout);  // gives caves some doors to lock
  const bool is_last = depth + 1 == settings.floors;
  const dk::Point goal =
      is_last ? dk::furthest(level.grid, up, {.cross = dk::walkable - dk::Tile::secret_door}).at
              : down;
  dk::apply<dk::Locks>(level.grid, rng, layout, {.count = 3, .allow_fewer = true, .goal = goal});

  level.start = up;
  level.things = {{depth == 0 ? Thing::entrance : Thing::up, up},
                  {is_last ? Thing::treasure : Thing::down, goal}};
  for (const dk::Lock& lock : layout.locks) {
    level.grid.set(lock.at, dk::Tile::door);  // some are on bare chokepoints
    level.things.push_back({Thing::lock, lock.at, lock.kind});
  }
  for (const dk::Key& key : layout.keys) level.things.push_back({Thing::key, key.at, key.kind});
  level.layout = std::move(layout);
  hide_gold(level, rng);
  scatter_money(level, dk::bounds_of(level.grid), rng);
  return level;
}

Wilds::Wilds(const Settings& settings)
    : seed_(settings.seed), world_(seed_, settings.generator.at_depth(danger_of(0, 1))) {}

Level Wilds::first_window() const {
  Level level(window.size());
  level.start = world_.chunk_at(0, 0).layout.start + dk::Point{block, block};
  load(level, {});
  return level;
}

dk::Point Wilds::follow(Level& level, dk::Point player) {
  const dk::Point astray = player - window.center();
  const dk::Point by = dk::Point{astray.x / block, astray.y / block} * block;
  if (by == dk::Point{}) return by;
  x_ += by.x;
  y_ += by.y;
  level.fog.shift(by);
  for (Thing& thing : level.things) thing.at = thing.at - by;
  std::erase_if(level.things, [](const Thing& thing) { return !window.contains(thing.at); });
  load(level, {-by.x, -by.y, window.width, window.height});
  return by;
}

void Wilds::load(Level& level, dk::Rect kept) const {
  world_.fill(level.grid, x_, y_);
  for (int y = 0; y < window.height; y += block) {
    for (int x = 0; x < window.width; x += block) {
      if (kept.contains(dk::Point{x, y})) continue;
      const std::uint64_t column = dk::mix_seed(seed_, static_cast<std::uint64_t>(x_ + x));
      dk::Rng rng(dk::mix_seed(column, static_cast<std::uint64_t>(y_ + y)));
      scatter_money(level, {x, y, block, block}, rng);
    }
  }
}

}  // namespace explorer
