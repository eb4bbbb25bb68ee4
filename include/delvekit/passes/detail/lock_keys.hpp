// Makes sure that a player who is large, or finds no secret door, can fetch each key in time.
//
// Locks are planned for a walker of one tile who passes secret doors, so that nobody can get round
// them. The player may need a lock open where that walker does not. So this floods the zones in the
// order of play, each with only the locks on the way to it open, and moves a key that it misses.
#pragma once

#include <cstddef>
#include <optional>

#include <delvekit/query/body.hpp>

#include "lock_placer.hpp"

namespace delvekit::detail {

class KeyMover {
 public:
  /// Zone n lies behind the level's lock n - 1.
  KeyMover(const Canvas& canvas, const Movement& player, const Buffer<Zone>& zones)
      : canvas_(canvas),
        level_(canvas.layout()),
        player_(player),
        zones_(zones),
        tiles_(canvas.size().area(), canvas.arena()),
        is_open_(zones.size(), canvas.arena()),
        waiting_(canvas.arena()),
        first_waiting_(zones.size(), canvas.arena()) {
    for (Spot& spot : tiles_) spot = {};
    is_open_.fill_bytes(0);
    first_waiting_.fill_bytes(0xFF);
    int zone = 0;
    for (const Lock& lock : level_.locks) {
      ++zone;
      at(lock.at).lock = lock.group != 0 ? lock.group : zone;
    }
    for_each_layout_point(level_, [&](Point p) {
      if (canvas.size().contains(p)) at(p).is_taken = true;
    });
  }

  /// The body fits at `start`.
  void run(Point start) {
    wait(start, 0);
    for (int zone = 0, last = 0; zone < static_cast<int>(zones_.size()); last = zone++) {
      for (; last != zones_[zone].above; last = zones_[last].above) is_open_[last] = false;
      is_open_[zone] = true;
      flood(zone);
    }
    int zone = 0;
    for (Key& key : level_.keys) move(key, zones_[++zone].key_zone);
  }

 private:
  struct Spot {
    /// The zone whose lock is here, or 0.
    int lock = 0;
    /// The first zone whose flood covered it, or -1.
    int zone = -1;
    bool is_visited = false;
    bool is_taken = false;
  };

  struct Waiting {
    Point place;
    int next;
  };

  Spot& at(Point p) noexcept { return tiles_[p.y * canvas_.width() + p.x]; }

  void wait(Point place, int zone) {
    waiting_.push_back({place, first_waiting_[zone]});
    first_waiting_[zone] = static_cast<int>(waiting_.size()) - 1;
  }

  void flood(int zone) {
    Buffer<Point> stack(canvas_.arena());
    for (int i = first_waiting_[zone]; i >= 0; i = waiting_[i].next)
      stack.push_back(waiting_[i].place);
    while (!stack.empty()) {
      const Point place = stack.pop_back();
      if (!canvas_.size().contains(place) || at(place).is_visited) continue;
      if (!body_fits(canvas_, place, player_)) continue;
      const Rect body = body_at(place, player_.body);
      int shut = 0;
      for_each_point(body, [&](Point p) {
        if (!is_open_[at(p).lock] && (shut == 0 || at(p).lock < shut)) shut = at(p).lock;
      });
      if (shut != 0) {
        if (is_open_[zones_[shut].above] && shut > zone) wait(place, shut);
        continue;
      }
      at(place).is_visited = true;
      for_each_point(body, [&](Point p) {
        if (at(p).zone < 0) at(p).zone = zone;
      });
      for (const Direction side : directions) stack.push_back(place + offset(side));
    }
  }

  /// To the nearest free tile of its zone, or else of a zone on the way there.
  void move(Key& key, int zone) {
    if (at(key.at).zone == zone) return;
    for (std::optional<Point> best;; zone = zones_[zone].above) {
      for_each_point(bounds_of(canvas_), [&](Point p) {
        if (at(p).zone != zone || at(p).is_taken || is_door(canvas_.get(p))) return;
        if (!best || manhattan(p, key.at) < manhattan(*best, key.at)) best = p;
      });
      if (best) at(key.at = *best).is_taken = true;
      if (best || zone == 0) return;
    }
  }

  Canvas canvas_;
  Layout& level_;
  const Movement& player_;
  const Buffer<Zone>& zones_;
  Buffer<Spot> tiles_;
  Buffer<bool> is_open_;
  /// For each zone, a chain of the places that its lock has barred.
  Buffer<Waiting> waiting_;
  Buffer<int> first_waiting_;
};

}  // namespace delvekit::detail
