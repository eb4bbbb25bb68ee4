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
      : stride_(map.width / 4 + 1), blocks_(stride_ * (map.height / 4 + 1), arena), rooms_(arena) {
    blocks_.fill_bytes(0xFF);
    rooms_.push_back({});
  }

  [[nodiscard]] int count() const noexcept { return static_cast<int>(rooms_.size()) - 1; }
  Rect operator[](int room) const noexcept { return rooms_[room + 1]; }

  void add(Rect room) {
    assert(!room.empty() && room.x >= 0 && room.y >= 0);
    for (int y = room.y / 4; y <= (room.bottom() - 1) / 4; ++y) {
      for (int x = room.x / 4; x <= (room.right() - 1) / 4; ++x) blocks_[y * stride_ + x] = count();
    }
    rooms_.push_back(room);
  }

  /// The room that has floor in this tile's block, or `no_room`.
  [[nodiscard]] int in_block_of(Point p) const noexcept {
    return blocks_[(p.y >> 2) * stride_ + (p.x >> 2)];
  }

  /// Whether a room has floor at or next to a tile. `no_room` has none.
  [[nodiscard]] bool is_next_to(int number, Point p) const noexcept {
    const Rect room = (*this)[number];
    // No difference is negative. ORing the signs takes one branch.
    return ((p.x + 1 - room.x) | (room.right() - p.x) | (p.y + 1 - room.y) |
            (room.bottom() - p.y)) >= 0;
  }

  /// The room next to a tile inside the border, or `no_room`. The gap leaves space for only one.
  [[nodiscard]] int next_to(Point p) const noexcept {
    int found = no_room;
    for (const Point corner : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) {
      const int room = in_block_of(p + corner);
      found = larger(found, is_next_to(room, p) ? room : no_room);
    }
    return found;
  }

 private:
  std::int64_t stride_;
  /// For each 4x4 block of tiles, the room that has floor in it, or `no_room`.
  Buffer<int> blocks_;
  /// The first is empty, and stands for `no_room`.
  Buffer<Rect> rooms_;
};

}  // namespace delvekit::detail
