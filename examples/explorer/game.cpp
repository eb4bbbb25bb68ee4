#include "game.hpp"

#include <algorithm>
#include <cstdlib>

#include <delvekit/query/placement.hpp>

namespace explorer {

std::string name_of(const Thing& thing) {
  switch (thing.kind) {
    case Thing::entrance:
      return "the entrance";
    case Thing::up:
      return "stairs up";
    case Thing::down:
      return "stairs down";
    case Thing::lock:
      return std::string("locked door ") + static_cast<char>('A' + thing.number);
    case Thing::open_door:
      return "an open door";
    case Thing::key:
      return std::string("key ") + static_cast<char>('a' + thing.number);
    case Thing::treasure:
      return "the treasure";
    default:
      return std::to_string(thing.number) + " " + metals[thing.metal()] + " coins";
  }
}

Game::Game(const Settings& settings) : settings_(settings), rng_(settings.seed) {
  if (settings.endless) wilds_.emplace(settings);
  levels_.push_back(wilds_ ? wilds_->first_window() : make_floor(settings, 0));
  player_ = level().start;
  look();
  message_ = wilds_ ? "This world has no edge." : "Find the treasure, and bring it back here.";
}

void Game::step(dk::Direction direction) {
  message_.clear();
  enter(player_ + dk::offset(direction));
}

void Game::search() {
  message_ = "You find nothing.";
  for (const dk::Point p : view_) {
    const dk::Point way = p - player_;
    const bool is_near = std::max(std::abs(way.x), std::abs(way.y)) <= search_radius;
    if (is_near && level().hides_door(p)) open(p);
  }
  look();
}

void Game::take_stairs() {
  // Stairs line up, so the player's position holds on the other floor.
  if (level().has(Thing::down, player_)) {
    if (++depth_ == levels_.size()) {
      levels_.push_back(make_floor(settings_, static_cast<int>(depth_)));
    }
    message_ = "You go down.";
  } else if (level().has(Thing::up, player_)) {
    --depth_;
    message_ = "You go up.";
  } else {
    message_ = "There are no stairs here.";
  }
  look();
}

void Game::banish() {
  const std::optional<dk::Point> landing = dk::random_tile(
      level().grid, rng_,
      {.from = player_, .hidden_from = &view_, .cross = [this](dk::Point p, dk::Tile) {
         const dk::Tile tile = level().apparent(p);
         return tile == dk::Tile::door ? !level().has(Thing::lock, p) : dk::is_walkable(tile);
       }});
  message_ = landing ? "You are banished." : "The spell fails: nowhere is out of sight.";
  player_ = landing.value_or(player_);
  pick_up();
  look();
}

void Game::travel_to(dk::Point goal) {
  message_.clear();
  goal_ = goal;
}

void Game::explore() {
  message_.clear();
  steps_to_explore_ = longest_exploration;
}

bool Game::journey_on() {
  if (goal_ && goal_ != player_) {
    if (const std::optional<dk::Path> route = route_to(*goal_)) {
      const dk::Point next = route->points[1];
      if (next == goal_) goal_.reset();
      enter(next);
      return true;
    }
    message_ = "You know no way there.";
  } else if (steps_to_explore_ > 0 && message_.empty()) {
    if (const std::optional<dk::Point> next = step_to_the_unknown()) {
      --steps_to_explore_;
      enter(*next);
      return true;
    }
    message_ = "Nothing is left to explore here.";
  }
  goal_.reset();
  steps_to_explore_ = 0;
  return false;
}

std::optional<dk::Path> Game::route_to(dk::Point goal) const {
  if (!level().fog.is_known(goal)) return std::nullopt;
  return dk::find_path(level().grid, player_, goal, {.cross = [&](dk::Point p, dk::Tile) {
                         return p == goal ? dk::is_walkable(level().apparent(p)) : can_cross(p);
                       }});
}

dk::DistanceMap Game::move_range() const {
  return dk::distance_map(level().grid, player_,
                          {.cross = known_ground(), .range = steps_in_range});
}

std::string Game::position() const {
  return std::to_string(player_.x + (wilds_ ? wilds_->x() : 0)) + "," +
         std::to_string(player_.y + (wilds_ ? wilds_->y() : 0));
}

bool Game::is_shut(dk::Point p, dk::Tile tile) const {
  return dk::is_door(tile) && !level().has(Thing::open_door, p);
}

bool Game::lacks_key(dk::Point door) const {
  return level().has(Thing::lock, door) &&
         std::ranges::count(level().keys, level().thing_at(door)->number) == 0;
}

bool Game::can_cross(dk::Point p) const {
  const dk::Tile tile = level().apparent(p);
  return level().fog.is_known(p) &&
         (tile == dk::Tile::door ? !lacks_key(p) : dk::is_walkable(tile));
}

dk::TileRule Game::known_ground() const {
  return [this](dk::Point p, dk::Tile) { return can_cross(p); };
}

/// Downhill on a distance map whose sources are all the tiles worth a visit.
std::optional<dk::Point> Game::step_to_the_unknown() const {
  const Level& map = level();
  std::vector<dk::Point> lures;
  for (const Thing& thing : map.things) {
    if (thing.is_loot() && map.fog.is_known(thing.at)) lures.push_back(thing.at);
  }
  for (const dk::Point p : map.fog.frontier()) {
    if (can_cross(p)) lures.push_back(p);
  }
  return dk::distance_map(map.grid, lures, {.cross = known_ground()}).downhill(player_);
}

void Game::enter(dk::Point next) {
  const dk::Tile tile = level().grid.get(next);
  if (is_shut(next, tile)) {
    open(next);
  } else if (dk::is_walkable(tile)) {
    player_ = next;
    ++score_.steps;
    feel_for_draughts();
    pick_up();
  } else if (tile == dk::Tile::hole) {
    message_ = "You can see across the hole, but not walk there.";
  } else if (tile == dk::Tile::water) {
    message_ = "The water is too deep to wade.";
  } else if (tile == dk::Tile::lava) {
    message_ = "The lava would burn you.";
  }
  look();
}

void Game::open(dk::Point door) {
  message_ = level().hides_door(door) ? "You find a secret door!" : "You open the door.";
  if (const Thing* lock = level().thing_at(door)) {
    const std::string key = name_of({Thing::key, door, lock->number});
    if (lacks_key(door)) {
      message_ = "The door is locked. It needs " + key + ".";
      return;
    }
    message_ = "You unlock the door with " + key + ".";
    std::erase_if(here().things, [&](const Thing& thing) { return thing.at == door; });
  }
  here().things.push_back({Thing::open_door, door});
}

void Game::pick_up() {
  const Thing* loot = level().thing_at(player_);
  if (loot == nullptr || !loot->is_loot()) return;
  message_ = "You pick up " + name_of(*loot) + ".";
  if (loot->kind == Thing::key) {
    here().keys.push_back(loot->number);
  } else if (loot->kind == Thing::treasure) {
    score_.treasure = true;
    message_ += " Now get back to the entrance.";
  } else {
    score_.coins[loot->metal()] += loot->number;
  }
  std::erase_if(here().things, [&](const Thing& thing) { return thing.at == player_; });
}

void Game::feel_for_draughts() {
  for (const dk::Direction side : dk::directions) {
    if (level().hides_door(player_ + dk::offset(side))) message_ = "You feel a draught.";
  }
}

void Game::look() {
  if (wilds_) {
    const dk::Point moved = wilds_->follow(here(), player_);
    player_ = player_ - moved;
    if (goal_) goal_ = *goal_ - moved;
  }
  view_.compute(level().grid, player_, torch_radius,
                {.see_through = [this](dk::Point p, dk::Tile tile) {
                  return tile != dk::Tile::wall && !is_shut(p, tile);
                }});
  here().fog.update(view_);
}

}  // namespace explorer
