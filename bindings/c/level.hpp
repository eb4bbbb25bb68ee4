// A level, with the C structs that describe it.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <delvekit/data/level_data.hpp>

#include "boundary.hpp"

namespace delvekit::c {

/// It points into itself, so it stays where it was made.
class Level : public dk_level {
 public:
  explicit Level(LevelData made) : dk_level{}, data_(std::move(made)) {
    tiles = reinterpret_cast<std::uint8_t*>(data_.grid.tile_memory().row(0));
    width = data_.grid.width();
    height = data_.grid.height();
    if (data_.layout) describe(*data_.layout);
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;

  [[nodiscard]] const LevelData& data() const noexcept { return data_; }

 private:
  template <class To, class From, class Convert>
  static const To* list(std::vector<To>& to, const List<From>& from, std::int32_t& count,
                        Convert convert) {
    to.reserve(from.size());
    for (const From& item : from) to.push_back(convert(item));
    count = static_cast<std::int32_t>(to.size());
    return to.data();
  }

  dk_room room_of(const Layout& level, const Room& room) {
    const std::size_t first = parts_.size();
    for (const Rect part : level.parts_of(room)) parts_.push_back(to_c(part));
    return {to_c(room.bounds), to_c(room.box()), room.role.c_str(), parts_.data() + first,
            static_cast<std::int32_t>(parts_.size() - first)};
  }

  void describe(const Layout& level) {
    dk_layout& it = layout_;
    layout = &it;
    it.start = to_c(level.start);
    if (level.entrance) it.entrance = &(entrance_ = to_c(*level.entrance));
    if (level.exit) it.exit = &(exit_ = to_c(*level.exit));
    // Rooms point into this list, so it must never move.
    parts_.reserve(level.rooms.size() + level.room_parts.size());
    it.rooms = list(rooms_, level.rooms, it.room_count,
                    [&](const Room& room) { return room_of(level, room); });
    it.doors = list(doors_, level.doors, it.door_count, [](const Door& door) {
      const bool vertical = door.orientation == Orientation::vertical;
      return dk_door{
          to_c(door.at), {door.rooms[0], door.rooms[1]}, door.passage, vertical, door.secret};
    });
    it.links = list(links_, level.links, it.link_count, [](const Link& link) {
      return dk_link{link.from, link.to, link.passage};
    });
    it.locks = list(locks_, level.locks, it.lock_count, [](const Lock& lock) {
      return dk_lock{to_c(lock.at), lock.kind, lock.group};
    });
    it.keys = list(keys_, level.keys, it.key_count, [](const Key& key) {
      return dk_key{to_c(key.at), key.kind};
    });
    it.shortcuts = list(shortcuts_, level.shortcuts, it.shortcut_count, [](const Shortcut& door) {
      return dk_shortcut{to_c(door.at), to_c(door.far_side()), door.group};
    });
    it.markers = list(markers_, level.markers, it.marker_count, [](const Marker& marker) {
      return dk_marker{to_c(marker.at), marker.name.c_str()};
    });
  }

  LevelData data_;
  dk_layout layout_{};
  dk_point entrance_{};
  dk_point exit_{};
  std::vector<dk_rect> parts_;
  std::vector<dk_room> rooms_;
  std::vector<dk_door> doors_;
  std::vector<dk_link> links_;
  std::vector<dk_lock> locks_;
  std::vector<dk_key> keys_;
  std::vector<dk_shortcut> shortcuts_;
  std::vector<dk_marker> markers_;
};

}  // namespace delvekit::c
