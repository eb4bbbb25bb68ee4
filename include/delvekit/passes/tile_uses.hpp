// What each tile of a level is in use for, and so what a pass may change there.
//
//     wwwfww##     r  room        w  its wall
//     wrrrf+f,     p  a point of the layout, such as the start
//     wrprwf##     f  the frame of a door or a lock
//
// It takes a byte a tile and one read of the layout, and then answers in constant time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/wide_words.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/canvas.hpp>

#include "detail/doors.hpp"

namespace delvekit {

/// A tile may have several. Join them with `|`.
enum class Use : std::uint8_t {
  none = 0,
  room = 1,       ///< in a shaped room, or within the bounds of a rectangular one
  side_wall = 2,  ///< the ring round a room, to its west or east
  end_wall = 4,   ///< likewise to its north or south. A corner is both
  border = 8,     ///< the edge of the grid
  outside = 16,   ///< in `Layout::outside`
  kept = 32,      ///< in `Layout::kept`
  point = 64,     ///< the start, an opening, a lock, shortcut, key or marker: it must stay walkable
  frame = 128,    ///< a door and the four tiles beside it, or a lock or shortcut and its eight

  room_wall = side_wall | end_wall,
  /// To change one of these in a pass is an error.
  fixed = outside | kept,
  /// What none of the library's passes changes, even to take a door away.
  landmark = border | fixed | point,
  any = 0xFF,
};

constexpr Use operator|(Use a, Use b) noexcept {
  return static_cast<Use>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

namespace detail {

/// The uses of some tiles become a byte of 1 for each that has any of these.
template <AnyWord W>
constexpr W have_any(W uses, Use any_of) noexcept {
  const W found = uses & static_cast<Word>(any_of) * ones;
  return (((found & 0x7F * ones) + 0x7F * ones) | found) >> 7 & ones;
}

}  // namespace detail

/// It describes the level as it was when this was made. Off the grid is `outside`.
class TileUses {
 public:
  /// No tile has a use yet.
  explicit TileUses(Size size, Arena arena = {}) : size_(size), uses_(arena) {
    detail::require_possible(size);
    // So that a WideWord can be read from any tile.
    uses_.resize(size.area() + detail::most_wide_bytes);
    uses_.fill_bytes(0);
  }

  /// From the level's layout and its door tiles.
  template <ReadableGrid G>
  TileUses(const G& grid, const Layout& level, Arena arena = {}) : TileUses(size_of(grid), arena) {
    add_layout(level);
    detail::for_each_door(grid, arena, [&](Point door) { add_door(door); });
    if (!detail::forgets_doors(grid, level)) return;
    for (const Door& door : level.doors) add_door(door.at);
  }

  /// Of the level that a pass was handed.
  template <AnyCanvas C>
  explicit TileUses(const C& canvas) : TileUses(canvas, canvas.layout(), canvas.arena()) {}

  [[nodiscard]] Size size() const noexcept { return size_; }

  /// All the uses of a tile.
  [[nodiscard]] Use at(Point p) const noexcept {
    return size_.contains(p) ? row(p.y)[p.x] : Use::outside;
  }
  [[nodiscard]] bool has(Point p, Use any_of) const noexcept {
    return (static_cast<unsigned>(at(p)) & static_cast<unsigned>(any_of)) != 0;
  }
  /// What `Layout::is_fixed` says, in constant time.
  [[nodiscard]] bool is_fixed(Point p) const noexcept { return has(p, Use::fixed); }
  /// Whether a change here leaves the layout true, and every door and lock standing. Whether it
  /// cuts the level in two is for the pass to see to.
  [[nodiscard]] bool may_change(Point p) const noexcept {
    return !has(p, Use::landmark | Use::frame | Use::room);
  }

  /// Whether any tile has one of these uses. It reads them all, if quickly.
  [[nodiscard]] bool any_has(Use any_of) const noexcept {
    detail::WideWord seen{};
    for (std::size_t at = 0; at + detail::wide_bytes < uses_.size(); at += detail::wide_bytes)
      seen |= detail::load_wide(&uses_[at]);
    return detail::have_any(detail::fold(seen), any_of) != 0;
  }

  /// Gives tiles a further use. What is off the grid is passed over.
  void add(Point p, Use use) noexcept {
    if (size_.contains(p)) row(p.y)[p.x] = row(p.y)[p.x] | use;
  }
  void add(Rect area, Use use) noexcept { change(area, Use::none, use); }
  /// Replaces the uses that they have.
  void set(Rect area, Use use) noexcept { change(area, Use::any, use); }
  /// For a door that a pass has hung.
  void add_door(Point door) noexcept {
    add(door, Use::frame);
    add(door - Point{1, 0}, Use::frame);
    add(door + Point{1, 0}, Use::frame);
    add(door - Point{0, 1}, Use::frame);
    add(door + Point{0, 1}, Use::frame);
  }

  /// For tuned loops. It tests no range.
  [[nodiscard]] Use* row(int y) noexcept { return uses_.data() + std::ptrdiff_t{y} * size_.width; }
  [[nodiscard]] const Use* row(int y) const noexcept {
    return uses_.data() + std::ptrdiff_t{y} * size_.width;
  }

 private:
  void add_layout(const Layout& level) noexcept {
    const Rect all{0, 0, size_.width, size_.height};
    for (const Room& room : level.rooms) {
      // A way or a wall in the rest of a rectangular room would change an exact level's graph.
      const Rect whole = level.structure.exact ? room.box() : room.bounds;
      if (room.parts != 0) {
        add_shaped_room(level, room);
      } else if (const Rect floor = whole.intersection(all); !floor.empty()) {
        add(floor, Use::room);
        add_ring(floor.grown(1), Use::end_wall, Use::side_wall);
      }
    }
    add_ring(all, Use::border, Use::border);
    for (const Rect area : level.outside) add(area, Use::outside);
    for (const Rect area : level.kept) add(area, Use::kept);
    detail::for_each_layout_point(level, [&](Point p) { add(p, Use::point); });
    detail::for_each_gate(level, [&](Point gate) {
      if (size_.contains(gate)) add(Rect{gate.x, gate.y, 1, 1}.grown(1), Use::frame);
    });
  }

  void add_shaped_room(const Layout& level, const Room& room) noexcept {
    if (!detail::lies_within(room.extent, size_) || !detail::has_sound_shape(level, room)) return;
    for (const Rect part : level.parts_of(room)) {
      for (const int y : {part.y - 1, part.bottom()})
        add(Rect{part.x - 1, y, part.width + 2, 1}, Use::end_wall);
      for (const int x : {part.x - 1, part.right()})
        add(Rect{x, part.y - 1, 1, part.height + 2}, Use::side_wall);
    }
    for (const Rect part : level.parts_of(room)) change(part, Use::room_wall, Use::room);
  }

  void add_ring(Rect ring, Use rows, Use columns) noexcept {
    for (const int y : {ring.y, ring.bottom() - 1}) add(Rect{ring.x, y, ring.width, 1}, rows);
    const std::ptrdiff_t stride = size_.width;
    const int height = detail::smaller(ring.bottom(), size_.height) - detail::larger(ring.y, 0);
    for (const int x : {ring.x, ring.right() - 1}) {
      if (x < 0 || x >= size_.width) continue;
      Use* const top = row(detail::larger(ring.y, 0)) + x;
      for (int y = 0; y < height; ++y) top[y * stride] = top[y * stride] | columns;
    }
  }

  DELVEKIT_INLINE void change(Rect area, Use removed, Use added) noexcept {
    using namespace detail;
    area = area.intersection({0, 0, size_.width, size_.height});
    if (area.empty()) return;
    const Word keep = ~(static_cast<Word>(removed) * ones);
    const Word give = static_cast<Word>(added) * ones;
    const Word last = ~Word{0} >> (-8 * (area.width & 7) & 63);
    const std::ptrdiff_t stride = size_.width;  // a store of bytes could change any member
    Use* const first = row(area.y) + area.x;
    for (int y = 0; y < area.height; ++y) {
      Use* at = first + y * stride;
      for (int left = area.width; left > 8; left -= 8, at += 8) {
        store_word(at, (load_word(at) & keep) | give);
      }
      store_word(at, (load_word(at) & (keep | ~last)) | (give & last));
    }
  }

  Size size_;
  detail::Buffer<Use> uses_;
};

}  // namespace delvekit
