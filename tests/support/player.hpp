// Plays a level as a game's player would, with nothing but the tiles and the lists of locks, keys
// and shortcuts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "oracle.hpp"

namespace test {

/// The tiles of the shortcuts that open for a player who stands here.
inline std::vector<dk::Point> shortcuts_from(const dk::Layout& level, dk::Point here) {
  std::vector<dk::Point> tiles;
  for (const dk::Shortcut& door : level.shortcuts) {
    if (door.at + dk::offset(door.opens_from) != here) continue;
    for (const dk::Shortcut& it : level.shortcuts) {
      if (it == door || (door.group != 0 && it.group == door.group)) tiles.push_back(it.at);
    }
  }
  return tiles;
}

/// Picks up each key that it comes to, opens each shortcut that it can, and opens whichever lock
/// the dice choose.
class Player {
 public:
  Player(const dk::Grid& grid, const dk::Layout& level, dk::Point start)
      : grid_(grid),
        level_(level),
        lock_at_(grid.size()),
        barred_(grid.size()),
        seen_(grid.size()),
        open_(level.locks.size()) {
    for (std::size_t i = 0; i < level.locks.size(); ++i)
      lock_at_.set(level.locks[i].at, static_cast<int>(i));
    for (const dk::Key& key : level.keys)
      keys_on_ground_.emplace(std::pair(key.at.x, key.at.y), key.kind);
    for (const dk::Shortcut& door : level.shortcuts) barred_.set(door.at, 0);
    walk_from(start);
  }

  [[nodiscard]] bool has_reached(dk::Point p) const { return seen_[p] >= 0; }
  [[nodiscard]] int tiles_reached() const { return reached_; }

  /// Until no lock within reach fits a key in hand.
  void play(dk::Rng dice) {
    for (;;) {
      std::vector<std::size_t> choices;
      for (const std::size_t lock : faced_) {
        if (pocket_.contains(level_.locks[lock].kind)) choices.push_back(lock);
      }
      if (choices.empty()) return;
      const std::size_t lock = choices[dice.below(choices.size())];
      if (level_.locks[lock].kind == dk::small_key) pocket_.erase(pocket_.find(dk::small_key));
      open_where([&](std::size_t other) { return is_same_lock(lock, other); });
    }
  }

  /// Opens every lock but one, with or without its key.
  void break_all_but(std::size_t lock) {
    open_where([&](std::size_t other) { return !is_same_lock(lock, other); });
  }

 private:
  [[nodiscard]] bool is_same_lock(std::size_t a, std::size_t b) const {
    return a == b || (level_.locks[a].group != 0 && level_.locks[a].group == level_.locks[b].group);
  }

  void open_where(auto wanted) {
    for (std::size_t lock = 0; lock < open_.size(); ++lock)
      open_[lock] = open_[lock] || wanted(lock);
    for (const std::size_t lock : std::exchange(faced_, {})) walk_from(level_.locks[lock].at);
  }

  void walk_from(dk::Point from) {
    for (std::vector<dk::Point> stack{from}; !stack.empty();) {
      const dk::Point p = stack.back();
      stack.pop_back();
      if (has_reached(p) || barred_[p] >= 0 || !dk::is_walkable(grid_.get(p))) continue;
      if (const auto lock = static_cast<std::size_t>(lock_at_[p]);
          lock_at_[p] >= 0 && !open_[lock]) {
        faced_.push_back(lock);
        continue;
      }
      seen_.set(p, ++reached_);
      for (const dk::Point side : sides) stack.push_back(p + side);
      for (const dk::Point door : shortcuts_from(level_, p)) barred_.set(door, -1);
      const auto [first, last] = keys_on_ground_.equal_range({p.x, p.y});
      for (auto key = first; key != last; ++key) pocket_.insert(key->second);
    }
  }

  const dk::Grid& grid_;
  const dk::Layout& level_;
  Numbers lock_at_;
  Numbers barred_;
  Numbers seen_;
  int reached_ = 0;
  std::vector<bool> open_;
  std::multimap<std::pair<int, int>, int> keys_on_ground_;
  /// The shut locks that it can walk up to.
  std::vector<std::size_t> faced_;
  std::multiset<int> pocket_;
};

// Each function returns the first promise that is broken, or "".

/// The start, the stairs, each lock, shortcut and key have a tile to themselves, and no key is in a
/// door.
inline std::string broken_spots(const dk::Grid& grid, const dk::Layout& level) {
  std::vector<dk::Point> used{level.start};
  for (const dk::Marker& marker : level.markers) used.push_back(marker.at);
  const auto claim = [&](dk::Point p) {
    used.push_back(p);
    return std::ranges::count(used, p) == 1 && dk::is_walkable(grid.get(p));
  };
  for (const dk::Lock& lock : level.locks) {
    if (!claim(lock.at)) return "a lock is on something at " + text_of(lock.at);
  }
  for (const dk::Shortcut& door : level.shortcuts) {
    if (!claim(door.at)) return "a shortcut is on something at " + text_of(door.at);
  }
  for (const dk::Key& key : level.keys) {
    if (!claim(key.at) || dk::is_door(grid.get(key.at)))
      return "a key is on something at " + text_of(key.at);
  }
  return "";
}

/// From the stairs up, or else the start, the keys lead everywhere. Without them the goal is
/// barred, and each lock bars something, unless a designer has placed them.
inline std::string broken_play(const dk::Grid& grid, const dk::Layout& level,
                               bool bars_goal = true) {
  const dk::Point start = level.marker("up").value_or(level.start);
  const bool is_designed = level.structure.exact || !level.shortcuts.empty();
  int all = count_tiles(grid);
  if (std::ranges::any_of(level.prefabs, [](const dk::PrefabSite& it) { return it.islands > 0; }))
    all = Player(grid, dk::Layout{}, start).tiles_reached();
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    Player player(grid, level, start);
    if (bars_goal && !is_designed && player.has_reached(level.marker("goal").value()))
      return "the goal needs no key";
    player.play(dk::Rng(seed));
    if (player.tiles_reached() != all) return "the player is stuck";
  }
  if (is_designed) return "";
  for (std::size_t lock = 0; lock < std::min<std::size_t>(level.keys.size(), 8); ++lock) {
    Player burglar(grid, level, start);
    burglar.break_all_but(lock);
    const int group = level.locks[lock].group;
    const auto tiles = group == 0 ? 1 : std::ranges::count(level.locks, group, &dk::Lock::group);
    if (burglar.tiles_reached() + tiles == all)
      return "the lock at " + text_of(level.locks[lock].at) + " guards nothing";
  }
  return "";
}

}  // namespace test
