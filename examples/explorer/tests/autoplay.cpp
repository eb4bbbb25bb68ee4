// Plays the rules without a terminal, on every generator: no level or banishment may trap a player.
#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

#include <delvekit/query/furthest.hpp>

#include "../game.hpp"

namespace {

using namespace explorer;

void expect(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// Sight crosses holes, water, lava and open doors, but no shut door.
void check_sight(const Game& game) {
  const Level& level = game.level();
  for (const dk::Direction side : dk::directions) {
    const dk::Point next = game.player() + dk::offset(side);
    const dk::Tile tile = level.grid.get(next);
    if (!dk::gap_tiles.contains(tile) && !dk::is_door(tile)) continue;
    const dk::Point beyond = next + dk::offset(side);
    const bool is_clear = !dk::is_door(tile) || level.has(Thing::open_door, next);
    if (is_clear || dk::is_transparent(level.grid.get(beyond))) {
      expect(game.view().contains(beyond) == is_clear, "sight past a gap or door is wrong");
    }
  }
}

void check_gaps(Game& game) {
  const dk::Point from = game.player();
  for (const dk::Direction side : dk::directions) {
    if (!dk::gap_tiles.contains(game.level().grid.get(from + dk::offset(side)))) continue;
    game.step(side);
    expect(game.player() == from && !game.message().empty(), "a gap does not block");
  }
}

void finish_journey(Game& game) {
  for (int steps = 0; game.journey_on(); ++steps) {
    expect(steps < 10'000, "a journey never ends");
    check_sight(game);
    check_gaps(game);
    expect(!game.level().hides_door(game.player()), "a journey leads through a hidden door");
  }
}

void go_to(Game& game, Thing::Kind kind) {
  const auto thing = std::ranges::find(game.level().things, kind, &Thing::kind);
  expect(thing != game.level().things.end(), "stairs are missing");
  game.travel_to(thing->at);
  finish_journey(game);
  expect(game.level().has(kind, game.player()), "stairs are out of reach");
}

void explore_all(Game& game) {
  int round = 0;
  do {
    expect(++round < 5000, "exploring never ends");
    game.explore();
    finish_journey(game);
  } while (!game.message().starts_with("Nothing is left"));
}

int secrets_found = 0;

/// Walks up to a hidden door, if it can get to one, and finds it by bumping or by searching.
bool find_a_secret(Game& game) {
  for (const dk::Door& door : game.level().layout.doors) {
    if (!game.level().hides_door(door.at)) continue;
    expect(!game.route_to(door.at), "a route gives a secret door away");
    for (const dk::Direction side : dk::directions) {
      const dk::Point before = door.at - dk::offset(side);
      if (!game.route_to(before)) continue;
      game.travel_to(before);
      finish_journey(game);
      ++secrets_found % 2 == 0 ? game.search() : game.step(side);
      expect(game.level().apparent(door.at) == dk::Tile::door, "a secret door stays hidden");
      return true;
    }
  }
  return false;
}

void clear_floor(Game& game) {
  for (int round = 0; round < 3; ++round) {
    const dk::FieldOfView before = game.view();
    game.banish();
    expect(game.player() == before.origin() || !before.contains(game.player()),
           "banished to a tile in sight");
    game.explore();
    finish_journey(game);
  }
  explore_all(game);
  for (const Thing& thing : game.level().things) {
    const bool is_needed = thing.kind == Thing::key || thing.kind == Thing::treasure;
    expect(!is_needed && (thing.kind != Thing::down || game.route_to(thing.at)),
           "the way on needs a secret door");
  }
  while (find_a_secret(game)) explore_all(game);
  expect(std::ranges::none_of(game.level().things, &Thing::is_loot), "loot is out of reach");
}

void play_floors(const Settings& settings) {
  Game game(settings);
  clear_floor(game);
  go_to(game, Thing::down);
  game.take_stairs();
  const Level& last = game.level();
  expect(last.has(Thing::up, game.player()), "the stairs do not line up");
  // It was the furthest tile before Locks walled up any openings.
  const dk::DistanceMap steps = dk::distance_map(last.grid, game.player());
  const dk::Point treasure = std::ranges::find(last.things, Thing::treasure, &Thing::kind)->at;
  const dk::Point furthest =
      dk::furthest(last.grid, game.player(), {.cross = dk::walkable - dk::Tile::secret_door}).at;
  expect(2 * steps.at(treasure).value() >= steps.at(furthest).value(), "the treasure is near");
  clear_floor(game);
  go_to(game, Thing::up);
  game.take_stairs();
  go_to(game, Thing::entrance);
  expect(game.score().treasure, "the treasure was left behind");
}

void check_delve(const Generator& generator) {
  for (std::uint64_t seed = 0; secrets_found < 4; ++seed) {
    expect(seed < 20, "there are no secret doors to find");
    play_floors({generator, seed, {51, 31}, 2});
  }
  // Lower floors have fewer doors, since more of their rooms are caves.
  std::array<std::size_t, 2> doors{};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    doors[0] += make_floor({generator, seed, {51, 31}, 9}, 0).layout.doors.size();
    doors[1] += make_floor({generator, seed, {51, 31}, 9}, 8).layout.doors.size();
  }
  expect(4 * doors[1] < 3 * doors[0], "the last floor is as built as the first");
}

void play_endless(const Settings& settings) {
  Game game(settings);
  for (int round = 0; round < 6; ++round) {
    expect(dk::is_walkable(game.level().grid.get(game.player())), "the player is in a wall");
    expect(dk::bounds_of(game.level().grid).grown(-64).contains(game.player()),
           "the window does not follow the player");
    game.banish();
  }
}

}  // namespace

int main() {
  int failures = 0;
  for (const Generator& generator : generators()) {
    for (int seed = 0; seed < 4; ++seed) {
      const Settings settings{generator,
                              static_cast<std::uint64_t>(seed),
                              {15 + 12 * seed, 15 + 5 * seed},
                              2,
                              seed == 3};
      try {
        settings.endless ? play_endless(settings) : play_floors(settings);
        if (seed == 0 && generator.name == "Delve") check_delve(generator);
      } catch (const std::exception& error) {
        std::printf("%s, seed %d: %s\n", std::string(generator.name).c_str(), seed, error.what());
        ++failures;
      }
    }
  }
  return failures == 0 ? 0 : 1;
}
