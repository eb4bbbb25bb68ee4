// Finds the rooms in a part of the map without looking at all of them.
#pragma once

#include <cstdint>

#include <delvekit/core/buffer.hpp>
#include <delvekit/core/layout.hpp>

namespace delvekit::detail {

/// Rooms that are at least `gap` tiles apart, so that no two have floor in one 4x4 block.
class RoomIndex {
 public:
  static constexpr int gap = 3;

  RoomIndex(Size map, Arena arena)
      : map_{0, 0, map.width, map.height},
        stride_(map.width / 4 + 1),
        blocks_(stride_ * (map.height / 4 + 1), arena),
        rooms_(arena) {
    blocks_.fill_bytes(0xFF);
  }

  [[nodiscard]] int count() const noexcept { return static_cast<int>(rooms_.size()); }
  Rect operator[](int room) const noexcept { return rooms_[room]; }

  void add(Rect room) {
    for (int y = room.y / 4; y <= (room.bottom() - 1) / 4; ++y) {
      for (int x = room.x / 4; x <= (room.right() - 1) / 4; ++x) blocks_[y * stride_ + x] = count();
    }
    rooms_.push_back(room);
  }

  /// A room that has floor in `area`, or `no_room`.
  [[nodiscard]] int find(Rect area) const noexcept {
    area = area.intersection(map_);
    for (int y = area.y / 4; y <= (area.bottom() - 1) / 4; ++y) {
      for (int x = area.x / 4; x <= (area.right() - 1) / 4; ++x) {
        const int room = blocks_[y * stride_ + x];
        if (room != no_room && rooms_[room].overlaps(area)) return room;
      }
    }
    return no_room;
  }

 private:
  Rect map_;
  std::int64_t stride_;
  Buffer<int> blocks_;
  Buffer<Rect> rooms_;
};

}  // namespace delvekit::detail
