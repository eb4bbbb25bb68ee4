// Plays a locked level in every possible order, tile by tile, one key or lock at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "oracle.hpp"
#include "player.hpp"

namespace test {

/// A moment of play.
class Play {
 public:
  Play(const dk::Grid& grid, const dk::Layout& level)
      : grid_(grid), level_(level), done_(level.locks.size() + level.keys.size()) {}

  /// What has been done: a flag for each lock, then one for each key.
  [[nodiscard]] const std::vector<bool>& done() const { return done_; }
  void make(std::size_t move) {
    done_[move] = true;
    for (std::size_t lock = 0; move < level_.locks.size() && lock < level_.locks.size(); ++lock) {
      if (first_of(lock) == first_of(move)) done_[lock] = true;
    }
  }

  /// The first entry of the lock that this entry is a tile of.
  [[nodiscard]] std::size_t first_of(std::size_t lock) const {
    const int group = level_.locks[lock].group;
    std::size_t first = group == 0 ? lock : 0;
    while (level_.locks[first].group != group) ++first;
    return first;
  }

  [[nodiscard]] Walk walk() const {
    dk::Grid shut = grid_;
    for (std::size_t lock = 0; lock < level_.locks.size(); ++lock) {
      if (!done_[lock]) shut.set(level_.locks[lock].at, dk::Tile::wall);
    }
    for (const dk::Shortcut& door : level_.shortcuts) shut.set(door.at, dk::Tile::wall);
    for (;;) {
      Walk reach(shut, level_.start);
      const auto can_open = [&](const dk::Shortcut& door) {
        return reach.steps[door.far_side()] >= 0 && shut.get(door.at) == dk::Tile::wall;
      };
      const auto door = std::ranges::find_if(level_.shortcuts, can_open);
      if (door == level_.shortcuts.end()) return reach;
      for (const dk::Point p : shortcuts_from(level_, door->far_side()))
        shut.set(p, dk::Tile::door);
    }
  }

  [[nodiscard]] bool holds(int kind) const {
    int count = 0;
    for (std::size_t key = 0; key < level_.keys.size(); ++key) {
      count += done_[level_.locks.size() + key] && level_.keys[key].kind == kind ? 1 : 0;
    }
    for (std::size_t lock = 0; kind == dk::small_key && lock < level_.locks.size(); ++lock) {
      count -= done_[lock] && level_.locks[lock].kind == kind && first_of(lock) == lock ? 1 : 0;
    }
    return count > 0;
  }

  /// The locks that can be opened, each by its first entry, then the keys that can be picked up.
  [[nodiscard]] std::vector<std::size_t> moves(const Walk& reach) const {
    std::vector<std::size_t> found;
    const std::size_t locks = level_.locks.size();
    for (std::size_t move = 0; move < done_.size(); ++move) {
      bool possible = move >= locks && reach.steps[level_.keys[move - locks].at] >= 0;
      if (move < locks && holds(level_.locks[move].kind)) {
        for (const dk::Point side : sides)
          possible |= reach.steps[level_.locks[move].at + side] >= 0;
      }
      if (possible && !done_[move]) found.push_back(move < locks ? first_of(move) : move);
    }
    return found;
  }

  /// Without a goal: whether only locks and shortcuts are left unreached.
  [[nodiscard]] bool has_won(const Walk& reach, std::optional<dk::Point> goal) const {
    if (goal) return reach.steps[*goal] >= 0;
    for (const dk::Point p : Walk(grid_, level_.start).order) {
      bool fine = reach.steps[p] >= 0;
      for (const dk::Lock& lock : level_.locks) fine |= lock.at == p;
      for (const dk::Shortcut& door : level_.shortcuts) fine |= door.at == p;
      if (!fine) return false;
    }
    return true;
  }

 private:
  const dk::Grid& grid_;
  const dk::Layout& level_;
  std::vector<bool> done_;
};

inline bool can_be_trapped(const dk::Grid& grid, const dk::Layout& level,
                           std::optional<dk::Point> goal = {}) {
  std::set<std::vector<bool>> seen;
  for (std::vector<Play> stack{Play(grid, level)}; !stack.empty();) {
    const Play play = stack.back();
    stack.pop_back();
    const Walk reach = play.walk();
    const std::vector<std::size_t> moves = play.moves(reach);
    if (moves.empty() && !play.has_won(reach, goal)) return true;
    for (const std::size_t move : moves) {
      Play next = play;
      next.make(move);
      if (seen.insert(next.done()).second) stack.push_back(next);
    }
  }
  return false;
}

/// Whether the locks can be opened in this order, and the player has then lost.
inline bool is_trap(const dk::Grid& grid, const dk::Layout& level, const dk::List<int>& order) {
  Play play(grid, level);
  for (auto next = order.begin();; ++next) {
    const Walk reach = play.walk();
    for (const std::size_t move : play.moves(reach)) {
      if (move >= level.locks.size()) play.make(move);
    }
    const std::vector<std::size_t> moves = play.moves(reach);
    if (next == order.end()) return moves.empty() && !play.has_won(reach, level.exit);
    if (std::count(moves.begin(), moves.end(), static_cast<std::size_t>(*next)) == 0) return false;
    play.make(static_cast<std::size_t>(*next));
  }
}

}  // namespace test
