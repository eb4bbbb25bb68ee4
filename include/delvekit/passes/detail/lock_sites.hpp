// What keeps locks, keys and the goal off some tiles of a level with wide ways or secret doors.
#pragma once

#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/geometry.hpp>

namespace delvekit::detail {

/// How the player's body gets to a tile, from best to worst.
enum class Access : std::uint8_t { plain, secret, none };

class LockSites {
 public:
  /// No tile can be got to until `mark_access` says otherwise.
  LockSites(Size size, Arena arena) : width_(size.width), marks_(size.area(), arena) {
    marks_.fill_bytes(0);
  }

  [[nodiscard]] Access access(Point p) const noexcept {
    if (has(p, usable)) return Access::plain;
    return has(p, hidden) ? Access::secret : Access::none;
  }
  /// Whether this is in front of a wide door, where a lock would bar only a part of it.
  [[nodiscard]] bool is_doorstep(Point p) const noexcept { return has(p, doorstep); }
  [[nodiscard]] bool may_lock(Point p) const noexcept { return !has(p, doorstep | under_start); }

  void mark_access(Rect area, Access by) noexcept {
    mark(area, by == Access::plain ? usable : hidden);
  }
  void mark_doorstep(Rect area) noexcept { mark(area, doorstep); }
  void mark_start(Rect area) noexcept { mark(area, under_start); }

 private:
  static constexpr std::uint8_t usable = 1;
  static constexpr std::uint8_t doorstep = 2;
  static constexpr std::uint8_t under_start = 4;
  static constexpr std::uint8_t hidden = 8;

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
