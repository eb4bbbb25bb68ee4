// Scattered rooms: a few great halls, and the small rooms that lie on the way between them.
//
//     #########################     Drop rooms of normally distributed sizes in an ellipse, and
//     #.......#################     push them apart. Triangulate the largest. The shortest tree of
//     #.......+,+...+,,,,,,####     those edges, and a few more, become corridors. A small room
//     #.......###...######+####     stays only if a corridor crosses it.
//     #.......###...###.......#
//     #################.......#     Time is about linear in the map; scratch is 2.5 bytes a tile.
//     #########################
//
// After TKdev's generator for TinyKeep. It uses integers only, so its seeds are portable.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <utility>

#include <delvekit/core/detail/sort.hpp>
#include <delvekit/generate.hpp>
#include <delvekit/passes/survey.hpp>

#include "detail/room_dropper.hpp"
#include "detail/room_index.hpp"
#include "detail/room_routes.hpp"

namespace delvekit {

/// Rooms and corridors with no grid behind them. Sizes count floor tiles.
struct Scatter {
  /// How many rooms to drop, up to one for each nine tiles. One that finds no space is left out.
  /// If not set, enough to fill the ellipse.
  std::optional<int> rooms{};
  /// The shortest side of a room: at least 3, so that no door is in a corner.
  int min_room = 3;
  /// The mean side of a room. If not set, `min_room` + 3, or less on a small map.
  std::optional<int> mean_room{};
  /// The standard deviation of a side, as a share of the mean.
  double deviation = 0.4;
  /// The size of the ellipse, from 0 to 2. At 1 it touches the sides of the map, and from about
  /// 1.4 it takes in the corners. On a square map it is a circle.
  double spread = 1.25;
  /// The share of the rooms, from the largest down, that are main rooms. They come first in the
  /// layout. The four largest are main rooms whatever the share.
  double main_share = 0.3;
  /// The chance of a corridor for each edge of the triangulation that is not in the tree.
  double loop_chance = 0.15;

  [[nodiscard]] Problem validate(Size size) const noexcept {
    return Requirements("Scatter")
        .at_least("rooms", rooms, 1)
        .at_least("min_room", min_room, 3)
        .at_least("mean_room", mean_room, min_room, " (min_room)")
        .chance("deviation", deviation)
        .fraction("spread", spread, 0, 2)
        .chance("main_share", main_share)
        .chance("loop_chance", loop_chance)
        .fits(size, min_room + std::int64_t{2}, " for this min_room")
        .problem();
  }

  template <AnyCanvas C>
  void carve(C& canvas) const;
};

namespace detail {

template <AnyCanvas C>
class ScatterBuilder {
 public:
  ScatterBuilder(C& canvas, const Scatter& options)
      : canvas_(canvas),
        rng_(canvas.rng()),
        options_(options),
        inside_(canvas.interior()),
        mean_(smaller(
            larger(inside_.width, inside_.height),
            options.mean_room.value_or(options.min_room +
                                       smaller(3, smaller(inside_.width, inside_.height) / 10)))),
        spread_(larger(1, static_cast<int>(options.spread * 256))),
        rooms_(canvas.size(), canvas.arena()) {}

  void build() {
    canvas_.phase("scatter");
    const int main_rooms = scatter();
    assert(main_rooms >= 1);  // the first room always finds space
    canvas_.phase("main rooms");
    for (int room = 0; room < main_rooms; ++room) carve_room(room);
    canvas_.phase("graph");
    RoomRoutes<C> routes(canvas_, rooms_);
    routes.plan(main_rooms, options_.loop_chance);
    canvas_.phase("small rooms");
    for (int room = main_rooms; room < rooms_.count(); ++room) {
      if (routes.serves(room)) carve_room(room);
    }
    canvas_.phase("corridors");
    routes.dig();
    delvekit::survey(canvas_, canvas_.layout());
    canvas_.layout().start = rooms_[rng_.below(main_rooms)].center();
  }

 private:
  static constexpr int gap = RoomIndex::gap;
  /// Fewer would hardly be a dungeon.
  static constexpr int least_main_rooms = 4;
  /// A main room that is left out leaves a part of the map empty, so it gets more tries.
  static constexpr int main_tries = 12;
  static constexpr int small_tries = 3;

  /// A room that is still to be placed.
  struct Drop {
    Size size;
    Point spot;
    bool is_main;
  };

  /// Places the main rooms and then the others. Returns how many main rooms there are.
  int scatter() {
    // The ellipse covers about pi/4 of its box, until the sides of the map cut it off.
    const std::int64_t covered = inside_.area() * smaller(256, spread_ * spread_ / 350) / 256;
    const std::int64_t pitch = std::int64_t{mean_} + gap;
    const std::int64_t count = smaller<std::int64_t>(
        options_.rooms ? *options_.rooms : 3 * covered / (2 * pitch * pitch) + 6,
        inside_.area() / 9);
    const auto longest = [&](int length) {  // two rooms should fit side by side
      return smaller(length, larger(mean_, (length - gap) / 2));
    };
    RoomDropper<C> dropper(canvas_, rooms_, spread_, options_.min_room);
    Buffer<Drop> drops(count, canvas_.arena());
    for (Drop& drop : drops) {
      const int width = draw_side(longest(inside_.width));
      const int height = smaller(draw_side(longest(inside_.height)), 2 * width + 1);
      drop = {{smaller(width, 2 * height + 1), height}, dropper.draw_spot(), false};
    }
    sort_for_placing(drops, dropper);

    int main_rooms = 0;
    while (!drops.empty()) {
      const Drop drop = drops.pop_back();
      if (drop.is_main || main_rooms < least_main_rooms) {
        dropper.drop(drop.size, drop.spot, main_tries, mean_);
        main_rooms = rooms_.count();
      } else {
        dropper.drop(drop.size, drop.spot, small_tries, 0);
      }
    }
    return main_rooms;
  }

  /// Marks the main rooms, and sorts the list so that popping from its back gives the order of
  /// placing: main rooms and then the rest, each band by band. Within a band, main rooms go from
  /// the largest down, and the rest from the smallest up, or medium ones would take every gap.
  void sort_for_placing(Buffer<Drop>& drops, const RoomDropper<C>& dropper) const {
    const auto count = static_cast<std::int64_t>(drops.size());
    const auto share = static_cast<std::int64_t>(options_.main_share * 0x1p16);
    const std::int64_t wanted = larger<std::int64_t>(least_main_rooms, count * share >> 16);
    const std::int64_t others = count - smaller(count, wanted);
    sort_by(drops, [](const Drop& drop) { return drop.size.area(); });
    for (std::int64_t i = others; i < count; ++i) drops[i].is_main = true;
    for (std::int64_t i = 0; i < others / 2; ++i) std::swap(drops[i], drops[others - 1 - i]);
    if (canvas_.height() <= RoomDropper<C>::band) return;  // there is only one
    sort_by(drops, [&](const Drop& drop) { return dropper.band_of(drop.spot); });
    sort_by(drops, [](const Drop& drop) { return drop.is_main; });
  }

  /// The sum of eight random bytes is near enough normal, with mean 1020 and deviation 209.
  int draw_side(int most) {
    constexpr Word every_other = 0x0001000100010001;
    const Word bytes = rng_();
    const Word pairs = (bytes & 0xFF * every_other) + (bytes >> 8 & 0xFF * every_other);
    const std::int64_t sum = static_cast<std::int64_t>(pairs * every_other >> 48) - 1020;
    constexpr std::int64_t unit = 209 * 256;
    const auto deviation = static_cast<std::int64_t>(options_.deviation * 256);
    const std::int64_t side = (mean_ * (unit + sum * deviation) + unit / 2) / unit;
    return static_cast<int>(
        smaller<std::int64_t>(larger<std::int64_t>(side, options_.min_room), most));
  }

  void carve_room(int room) {
    canvas_.layout().rooms.emplace_back().bounds = rooms_[room];
    canvas_.fill(rooms_[room], Tile::floor);
    canvas_.step();
  }

  C& canvas_;
  Rng& rng_;
  const Scatter& options_;
  Rect inside_;
  int mean_;
  /// `spread` in 256ths.
  int spread_;
  RoomIndex rooms_;
};

}  // namespace detail

template <AnyCanvas C>
void Scatter::carve(C& canvas) const {
  detail::ScatterBuilder<C>(canvas, *this).build();
  canvas.layout().structure = {.kind = LevelKind::rooms};
}

}  // namespace delvekit
