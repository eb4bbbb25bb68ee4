// Secrets hides rooms and shortcuts behind doors that look like wall.
//
//     ###########      ###########
//     #....######      #....#...##     A hidden room is new, and is dug in spare rock. A shortcut
//     #....######  ->  #....!...##     is a loop with a secret door at each end. So the way to the
//     #....######      #....#...##     goal needs neither. Time is linear in the map.
#pragma once

#include <optional>

#include <delvekit/core/requirements.hpp>
#include <delvekit/dungeons/detail/room_builder.hpp>

#include "detail/loop_finder.hpp"

namespace delvekit {

/// Hidden rooms get the role "secret". Neither kind of secret leads round a lock.
struct Secrets {
  /// The most hidden rooms. By default one for each 1600 tiles of the map.
  std::optional<int> rooms{};
  /// The most shortcuts. By default one for each 3200 tiles.
  std::optional<int> shortcuts{};
  /// The fewest steps that a shortcut must save.
  int min_saving = 24;

  [[nodiscard]] Problem validate(Size /*size*/) const noexcept {
    return Requirements("Secrets")
        .at_least("rooms", rooms, 0)
        .at_least("shortcuts", shortcuts, 0)
        .at_least("min_saving", min_saving, 1)
        .problem();
  }

  template <AnyCanvas C>
  Problem apply(C& canvas) const {
    if (Problem problem =
            detail::refuse_if_exact(canvas.layout(), "Secrets", "this would add rooms and ways"))
      return problem;
    canvas.phase("secrets");
    if (const int wanted = shortcuts.value_or(detail::one_for_each(3200, canvas.size()));
        wanted > 0) {
      detail::LoopFinder<C>(canvas, {.max_length = 5, .door = Tile::secret_door}, min_saving)
          .add(wanted);
    }
    if (const int wanted = rooms.value_or(detail::one_for_each(1600, canvas.size())); wanted > 0)
      hide_rooms(canvas, wanted);
    return std::nullopt;
  }

 private:
  template <AnyCanvas C>
  static void hide_rooms(C& canvas, int wanted) {
    Rng& rng = canvas.rng();
    detail::RoomBuilder<C> builder(canvas);
    detail::Buffer<detail::Mouth> mouths = builder.find_mouths(Tile::floor | Tile::plants);
    const RoomShapes shapes{.rectangles = 1,
                            .boxes = 2,
                            .crosses = 0,
                            .circles = 1,
                            .halls = 0,
                            .blobs = 2,
                            .caverns = 0};
    detail::StampMaker stamps(shapes, rng, canvas.arena());
    detail::Stamp stamp(canvas.arena());
    while (wanted > 0 && !mouths.empty()) {
      detail::Mouth& place = mouths[rng.below(mouths.size())];
      const detail::Mouth mouth = place;
      place = mouths.pop_back();
      const Point door = mouth.ahead(1);
      const TileSet frame{canvas.get(door - mouth.aside()), canvas.get(door),
                          canvas.get(door + mouth.aside())};
      if (frame != Tile::wall || !builder.can_dig(door, mouth.aside())) continue;
      const Point size = rng.point_in({3, 3, 5, 3});
      stamps.draw(stamp, stamps.choose(), {size.x, size.y});
      // A small blob can wither to a tile or two, with no space for a treasure or a large body.
      const auto is_floor = [&](Point p) { return stamp.floor.is_open(p); };
      if (detail::largest_rect(stamp.box, {3, 3}, is_floor, canvas.arena()).empty()) continue;
      std::optional<Point> shift;
      detail::for_each_mouth(stamp, opposite(mouth.way), [&](detail::Mouth entry) {
        if (builder.is_hidden(stamp, mouth.ahead(2) - entry.at)) shift = mouth.ahead(2) - entry.at;
      });
      if (!shift) continue;
      builder.build(stamp, *shift).role = "secret";
      builder.dig_secret(mouth, 1);
      canvas.step();
      --wanted;
    }
  }
};

}  // namespace delvekit
