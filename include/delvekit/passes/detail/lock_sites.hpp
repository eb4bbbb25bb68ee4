// What keeps locks, keys and the goal off some tiles of a level with wide ways or secret doors.
#pragma once

#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/geometry.hpp>

namespace delvekit::detail {

class LockSites {
 public:
  /// Every tile is a nook until `mark_usable` says otherwise.
  LockSites(Size size, Arena arena) : width_(size.width), marks_(size.area(), arena) {
    marks_.fill_bytes(0);
  }

  /// Whether the player's body cannot get here, or only through a secret door.
  [[nodiscard]] bool is_nook(Point p) const noexcept { return !has(p, usable); }
  /// Whether this is in front of a wide door, where a lock would bar only a part of it.
  [[nodiscard]] bool is_doorstep(Point p) const noexcept { return has(p, doorstep); }
  [[nodiscard]] bool may_lock(Point p) const noexcept { return !has(p, doorstep | under_start); }

  void mark_usable(Rect area) noexcept { mark(area, usable); }
  void mark_doorstep(Rect area) noexcept { mark(area, doorstep); }
  void mark_start(Rect area) noexcept { mark(area, under_start); }

 private:
  static constexpr std::uint8_t usable = 1;
  static constexpr std::uint8_t doorstep = 2;
  static constexpr std::uint8_t under_start = 4;

  [[nodiscard]] bool has(Point p, std::uint8_t any_of) const noexcept {
    return (marks_[p.y * width_ + p.x] & any_of) != 0;
  }
  void mark(Rect area, std::uint8_t with) noexcept {
    for_each_point(area, [&](Point p) { marks_[p.y * width_ + p.x] |= with; });
  }

  int width_;
  Buffer<std::uint8_t> marks_;
};

}  // namespace delvekit::detail
