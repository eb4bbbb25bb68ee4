// Checks a layout's rooms, doors and links against the tiles.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>

#include "oracle.hpp"

namespace test {

/// Compares a layout with the rooms and passages that the tiles really have.
class LayoutAudit {
 public:
  LayoutAudit(const dk::Grid& grid, const dk::Layout& level)
      : grid_(grid), level_(level), room_(grid.size()), passage_(grid.size()) {}

  std::string broken() {
    if (std::string fault = broken_rooms(); !fault.empty()) return fault;
    if (level_.rooms.empty() && level_.doors.empty() && level_.links.empty()) return broken_doors();
    find_passages();
    if (std::string fault = broken_doors(); !fault.empty()) return fault;
    return broken_graph();
  }

 private:
  using Rooms = std::set<int>;

  std::string broken_rooms() {
    int index = 0;
    for (const dk::Room& room : level_.rooms) {
      if (room.bounds.empty()) return "a room is empty";
      if (std::string fault = broken_room(room, index++); !fault.empty()) return fault;
    }
    return "";
  }

  /// Marks its walkable tiles.
  std::string broken_room(const dk::Room& room, int index) {
    int floor = 0;
    for (const dk::Rect part : level_.parts_of(room)) {
      if (!room.box().contains(part)) return "a room leaves its extent";
      for (const dk::Point p : points_of(part)) {
        if (dk::is_door(grid_.get(p))) return "a room holds a door at " + text_of(p);
        if (!dk::is_walkable(grid_.get(p))) continue;
        if (room_[p] >= 0) return "rooms or their parts overlap at " + text_of(p);
        room_.set(p, index);
        ++floor;
      }
      for (const dk::Point p : points_of(part.grown(1))) {
        if (room_[p] >= 0 && room_[p] != index && touches_room(p, index))
          return "rooms touch at " + text_of(p);
      }
    }
    for (const dk::Point p : points_of(room.bounds)) {
      if (room_[p] != index) return "a room is blocked at " + text_of(p);
    }
    return room.parts == 0 || count_joined(room.bounds.origin()) == floor
               ? ""
               : "the room at " + text_of(room.bounds.origin()) + " is in pieces";
  }

  [[nodiscard]] bool touches_room(dk::Point p, int room) const {
    for (const dk::Point around : points_of({p.x - 1, p.y - 1, 3, 3})) {
      if (room_[around] == room) return true;
    }
    return false;
  }

  /// The tiles that one can walk to without leaving the room.
  [[nodiscard]] int count_joined(dk::Point first) const {
    std::set<std::pair<int, int>> seen{{first.x, first.y}};
    for (std::vector<dk::Point> stack{first}; !stack.empty();) {
      const dk::Point here = stack.back();
      stack.pop_back();
      for (const dk::Point side : sides) {
        const dk::Point p = here + side;
        if (room_[p] == room_[first] && seen.emplace(p.x, p.y).second) stack.push_back(p);
      }
    }
    return static_cast<int>(seen.size());
  }

  void find_passages() {
    const auto is_new = [&](dk::Point p) {
      return dk::is_walkable(grid_.get(p)) && room_[p] < 0 && passage_[p] < 0;
    };
    for (const dk::Point first : points_of(dk::bounds_of(grid_))) {
      if (!is_new(first)) continue;
      const auto number = static_cast<int>(served_.size());
      Rooms& rooms = served_.emplace_back();
      passage_.set(first, number);
      for (std::vector<dk::Point> stack{first}; !stack.empty();) {
        const dk::Point here = stack.back();
        stack.pop_back();
        for (const dk::Point side : sides) {
          if (room_[here + side] >= 0) rooms.insert(room_[here + side]);
          if (!is_new(here + side)) continue;
          passage_.set(here + side, number);
          stack.push_back(here + side);
        }
      }
    }
  }

  [[nodiscard]] std::string broken_doors() const {
    Numbers listed(grid_.size());
    for (const dk::Door& door : level_.doors) {
      const dk::Point p = door.at;
      if (listed[p] >= 0) return "a door is listed twice at " + text_of(p);
      listed.set(p, 0);
      if (grid_.get(p) != (door.secret ? dk::Tile::secret_door : dk::Tile::door))
        return "no door tile at " + text_of(p);
      const bool horizontal = door.orientation == dk::Orientation::horizontal;
      const dk::Point along = horizontal ? dk::Point{1, 0} : dk::Point{0, 1};
      const dk::Point through{along.y, along.x};
      // A wide door is a run of such tiles, each of which is checked in its turn.
      const auto goes_on_or_ends = [&](dk::Point next) {
        return grid_.get(next) == dk::Tile::wall || dk::is_door(grid_.get(next));
      };
      if (!goes_on_or_ends(p - along) || !goes_on_or_ends(p + along) ||
          !dk::is_walkable(grid_.get(p - through)) || !dk::is_walkable(grid_.get(p + through))) {
        return "the door at " + text_of(p) + " is not in a wall between open tiles";
      }
      if (door.rooms != std::array{room_[p - through], room_[p + through]}) {
        return "the door at " + text_of(p) + " names the wrong rooms";
      }
      for (const dk::Point around : points_of({p.x - 1, p.y - 1, 3, 3})) {
        const bool in_line = horizontal ? around.y == p.y : around.x == p.x;
        if (!in_line && dk::is_door(grid_.get(around))) return "doors touch at " + text_of(p);
      }
    }
    const bool all_listed =
        count_tiles(grid_, dk::door_tiles) == static_cast<int>(level_.doors.size());
    return all_listed ? "" : "a door tile is not in the list";
  }

  [[nodiscard]] std::string broken_graph() const {
    // For each passage number, each room's group; a link merges two groups.
    std::map<int, std::map<int, int>> groups;
    for (const dk::Link& link : level_.links) {
      std::map<int, int>& group = groups[link.passage];
      const int from = group.emplace(link.from, link.from).first->second;
      const int to = group.emplace(link.to, link.to).first->second;
      if (from == to) return "a passage has a needless link";
      for (auto& [room, name] : group) name = name == from ? to : name;
    }
    std::map<int, Rooms> linked;
    std::multiset<Rooms> claimed;
    for (const auto& [passage, group] : groups) {
      for (const auto& [room, name] : group) {
        if (name != group.begin()->second) return "a passage's links are not all joined";
        linked[passage].insert(room);
      }
      claimed.insert(linked[passage]);
    }
    std::multiset<Rooms> real;
    for (const Rooms& rooms : served_) {
      if (rooms.size() > 1) real.insert(rooms);
    }
    if (claimed != real) return "the room graph does not match the map";

    std::map<int, int> real_of;
    std::map<int, int> number_of;
    for (const dk::Door& door : level_.doors) {
      const int passage = passage_[door.at];
      const Rooms& rooms = served_[static_cast<std::size_t>(passage)];
      if (real_of.emplace(door.passage, passage).first->second != passage ||
          number_of.emplace(passage, door.passage).first->second != door.passage ||
          linked[door.passage] != (rooms.size() > 1 ? rooms : Rooms{})) {
        return "the door at " + text_of(door.at) + " names the wrong passage";
      }
    }
    return "";
  }

  const dk::Grid& grid_;
  const dk::Layout& level_;
  Numbers room_;
  Numbers passage_;
  /// The rooms that each real passage touches.
  std::vector<Rooms> served_;
};

}  // namespace test
