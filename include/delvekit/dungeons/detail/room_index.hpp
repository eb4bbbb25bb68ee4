// Finds the rooms in a part of the map without looking at all of them.
#pragma once

#include <cassert>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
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
    rooms_.push_back({});
  }

  [[nodiscard]] int count() const noexcept { return static_cast<int>(rooms_.size()) - 1; }
  Rect operator[](int room) const noexcept { return rooms_[room + 1]; }

  void add(Rect room) {
    assert(!room.empty() && room.intersection(map_) == room);
    for (int y = room.y / 4; y <= (room.bottom() - 1) / 4; ++y) {
      for (int x = room.x / 4; x <= (room.right() - 1) / 4; ++x) blocks_[y * stride_ + x] = count();
    }
    rooms_.push_back(room);
  }

  /// A room that has floor in `area`, or `no_room`.
  [[nodiscard]] int find(Rect area) const noexcept {
    area = area.intersection(map_);
    const int right = area.right();
    const int bottom = area.bottom();
    const Rect* const rooms = rooms_.data() + 1;
    for (int y = area.y >> 2; y <= (bottom - 1) >> 2; ++y) {
      const int* const row = &blocks_[y * stride_];
      for (int x = area.x >> 2; x <= (right - 1) >> 2; ++x) {
        // They overlap if all four differences are negative. ANDing the signs takes one branch.
        const Rect room = rooms[row[x]];
        if (((area.x - room.right()) & (room.x - right) & (area.y - room.bottom()) &
             (room.y - bottom)) < 0)
          return row[x];
      }
    }
    return no_room;
  }

 private:
  Rect map_;
  std::int64_t stride_;
  /// For each 4x4 block of tiles, the room that has floor in it, or `no_room`.
  Buffer<int> blocks_;
  /// The first is empty, and stands for `no_room`.
  Buffer<Rect> rooms_;
};

}  // namespace delvekit::detail
