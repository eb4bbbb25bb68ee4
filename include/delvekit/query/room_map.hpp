// A layout's rooms, indexed for many questions.
//
//     #########
//     #00#111.#      It takes an int for each tile of the rectangle round the rooms, and time
//     #00+111##      linear in that and in the links.
//     #########
#pragma once

#include <cstddef>
#include <cstdint>

#include <delvekit/core/arena.hpp>
#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>

#include "detail/lookup.hpp"

namespace delvekit {

/// Gives the answers of `Layout::room_at` and `Layout::neighbours`, which each read a whole list,
/// at a cost that does not grow with the level. It is a record of the layout as it was.
class RoomMap {
 public:
  /// A room that could not be on any grid, or a link to a room that is not there, raises Error.
  explicit RoomMap(const Layout& level, Arena arena = {})
      : rooms_(arena), passages_(arena), served_(arena) {
    paint_rooms(level);
    list_passages(level);
  }

  /// The room that holds this tile, or `no_room`.
  [[nodiscard]] int room_at(Point p) const noexcept {
    return !rooms_.empty() && bounds_.contains(p) ? rooms_[index_of(p)] : no_room;
  }

  /// The rooms that share a passage with this one, in rising order, in the map's arena.
  [[nodiscard]] List<int> neighbours(int room) const {
    List<int> result(rooms_.arena());
    if (room < 0 || room >= count_) return result;
    detail::Buffer<int> found(rooms_.arena());
    for (const int passage : passages_[room]) {
      for (const int other : served_[passage]) {
        if (other != room) found.push_back(other);
      }
    }
    detail::sort_by(found, [](int other) { return other; });
    result.reserve(found.size());
    for (const int other : found) {
      if (result.empty() || result.back() != other) result.push_back(other);
    }
    return result;
  }

 private:
  [[nodiscard]] std::int64_t index_of(Point p) const noexcept {
    return std::int64_t{p.y - bounds_.y} * bounds_.width + (p.x - bounds_.x);
  }

  void paint_rooms(const Layout& level) {
    count_ = static_cast<int>(level.rooms.size());
    if (count_ == 0) return;
    constexpr int most = 0x7FFFFFFF;
    Point first{most, most};
    Point last;
    for (const Room& room : level.rooms) {
      const Rect box = room.box();
      if (box.empty() || !Rect{0, 0, most, most}.contains(box) ||
          !detail::has_sound_shape(level, room)) {
        fail("RoomMap: the ", box.size(), " room at ", box.origin(), " cannot be on a grid");
      }
      first = {detail::smaller(first.x, box.x), detail::smaller(first.y, box.y)};
      last = {detail::larger(last.x, box.right() - 1), detail::larger(last.y, box.bottom() - 1)};
    }
    bounds_ = Rect::spanning(first, last);
    detail::require_possible(bounds_.size());
    rooms_.resize(bounds_.area());
    static_assert(no_room == -1);
    rooms_.fill_bytes(0xFF);
    // Backwards, so that the first of two rooms that overlap wins.
    for (int room = count_; room-- > 0;) {
      detail::for_each_tile(level, level.rooms[static_cast<std::size_t>(room)],
                            [&](Point p) { rooms_[index_of(p)] = room; });
    }
  }

  /// Numbers the passages afresh from 0, since a layout's own numbers may be anything.
  void list_passages(const Layout& level) {
    detail::Buffer<Link> links(rooms_.arena());
    for (const Link& link : level.links) links.push_back(link);
    detail::sort_by(links, [](const Link& link) { return static_cast<unsigned>(link.passage); });
    // For each room, the last passage that it was listed under.
    detail::Buffer<int> listed(count_, rooms_.arena());
    listed.fill_bytes(0xFF);
    int passage = -1;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (i == 0 || links[i].passage != links[i - 1].passage) ++passage;
      for (const int room : {links[i].from, links[i].to}) {
        if (room < 0 || room >= count_) {
          fail("RoomMap: a link leads to room ", room, ", but there are ", count_, " rooms");
        }
        if (listed[room] == passage) continue;
        listed[room] = passage;
        passages_.add(room, passage);
        served_.add(passage, room);
      }
    }
    passages_.finish(count_);
    served_.finish(passage + 1);
  }

  Rect bounds_;
  int count_ = 0;
  /// The room of each tile in `bounds_`.
  detail::Buffer<int> rooms_;
  /// The passages of each room, and the rooms of each passage.
  detail::NodeLists passages_;
  detail::NodeLists served_;
};

}  // namespace delvekit
