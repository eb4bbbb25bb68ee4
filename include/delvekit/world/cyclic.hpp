// Cyclic makes up a Flow from nested cycles, each with a purpose, and lays it out.
//
//     entrance --- gate =lock= boss
//        ^          |
//       key       hall --- chamber        ^  a shortcut back
//        |          |         |
//     chamber --- hazard ... chamber
//
// The graph takes time quadratic in the rooms, which is little beside the layout.
#pragma once

#include <cstdint>
#include <optional>

#include "cycles.hpp"
#include "detail/cyclic/cycle_builder.hpp"
#include "flow.hpp"

namespace delvekit {

/// A Flow like any other, with the cycles that it was made from.
struct CyclicFlow : Flow {
  /// Each comes after the one that it is nested in.
  List<Cycle> cycles{};
};

/// Room 0 is the "entrance", and room 1 is the "boss" and has the marker "goal". The goal takes
/// every key and no secret door, and no order of play can trap the player.
struct Cyclic {
  static constexpr int fewest_rooms = detail::CyclePlan::fewest_rooms;
  static constexpr int most_rooms = 100;

  /// By default one for each 200 tiles of the map or the mask, or more tiles if ways are wide.
  std::optional<int> rooms{};
  /// By default one for every nine rooms. Each has a key of its own.
  std::optional<int> locks{};
  Patterns patterns{};
  /// How wide the passages and doors are, from 1 to 8 tiles.
  int width = 1;

  [[nodiscard]] Problem validate(Size size) const noexcept { return validate(size, size.area()); }

  /// A flow for a grid of this size, to look at, change and give to `generate`. It takes four draws
  /// from the engine. What `validate` refuses raises Error.
  template <Engine E>
  [[nodiscard]] CyclicFlow flow(Size size, E&& engine, Arena arena = {}) const {
    detail::require_possible(size);
    if (const Problem problem = validate(size)) fail(*problem);
    Rng rng = Rng::seeded_from(engine);
    return draw(size.area(), rng, arena);
  }

  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    return draw(canvas.size().area(), canvas.rng(), canvas.arena()).lay_out(canvas);
  }

 private:
  [[nodiscard]] int tiles_a_room() const noexcept { return 2 * (9 + width) * (9 + width); }

  [[nodiscard]] bool has_locks() const noexcept {
    return patterns.lock_first > 0 || patterns.two_keys > 0;
  }

  [[nodiscard]] bool has_only_locks() const noexcept {
    int others = 0;
    for (const int weight : patterns.weights()) others += weight;
    return others == patterns.lock_first + patterns.two_keys;
  }

  [[nodiscard]] std::int64_t least_rooms(int lock_count) const noexcept {
    return detail::larger<std::int64_t>(
        fewest_rooms, detail::CyclePlan::end_rooms + detail::least_rooms(patterns, lock_count));
  }

  [[nodiscard]] int rooms_in(std::int64_t tiles) const noexcept {
    if (rooms) return *rooms;
    const std::int64_t wanted =
        detail::larger(tiles / tiles_a_room(), least_rooms(locks.value_or(0)));
    return static_cast<int>(detail::smaller<std::int64_t>(wanted, most_rooms));
  }

  [[nodiscard]] int locks_among(int room_count) const noexcept {
    if (locks || !has_locks()) return locks.value_or(0);
    if (has_only_locks()) return (room_count - 1) / 6 * (patterns.lock_first > 0 ? 1 : 2);
    const int count = (room_count + 2) / 9;
    return patterns.lock_first > 0 ? count : detail::larger(2, count / 2 * 2);
  }

  [[nodiscard]] Problem validate(Size size, std::int64_t tiles) const noexcept {
    Requirements all("Cyclic");
    all.within("rooms", rooms, fewest_rooms, most_rooms)
        .within("locks", locks, 0, most_rooms)
        .within("width", width, 1, 8);
    std::uint8_t pattern = 0;
    for (const int weight : patterns.weights()) {
      all.that(weight >= 0 && weight <= 1000, "patterns.", name_of(Pattern{pattern++}), " is ",
               weight, "; it must be from 0 to 1000");
    }
    if (all.problem()) return all.problem();
    const int room_count = rooms_in(tiles);
    const int lock_count = locks_among(room_count);
    return all.that(has_locks() || !has_only_locks(), "patterns has no weight above 0")
        .that(lock_count == 0 || has_locks(),
              "locks needs a weight for patterns.lock_first or two_keys")
        .that(lock_count > 0 || !has_only_locks(),
              "locks is 0, but every pattern with a weight has a lock")
        .that(lock_count % 2 == 0 || patterns.lock_first > 0, "locks is ", lock_count,
              "; it must be even if patterns.lock_first is 0")
        .that(room_count >= least_rooms(lock_count), lock_count, " locks take at least ",
              least_rooms(lock_count), " rooms, not ", room_count)
        .fits(size, 20)
        .problem();
  }

  [[nodiscard]] CyclicFlow draw(std::int64_t tiles, Rng& rng, Arena arena) const {
    CyclicFlow made;
    made.rooms = List<FlowRoom>(arena);
    made.ways = List<Way>(arena);
    made.cycles = List<Cycle>(arena);
    made.width = width;
    const int count = rooms_in(tiles);
    int pitch = 1;
    while (pitch < RoomOptions::longest && (pitch + 1) * (pitch + 1) * count <= tiles) ++pitch;
    const detail::CyclePlan plan(patterns, count, locks_among(count), rng, arena);
    detail::CycleBuilder(made, made.cycles, rng, arena).build(plan, pitch);
    return made;
  }
};

}  // namespace delvekit
