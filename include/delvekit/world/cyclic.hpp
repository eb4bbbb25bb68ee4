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

  /// By default one for each 200 tiles of the map or the mask, up to 60. Wide ways take more.
  std::optional<int> rooms{};
  /// By default one for every ten rooms. Each has a key of its own.
  std::optional<int> locks{};
  Patterns patterns{};
  /// How wide the passages and doors are, from 1 to 8 tiles.
  int width = 1;

  /// The grid must have 150 tiles for each room, and more for over 30 rooms or wide ways.
  [[nodiscard]] Problem validate(Size size) const noexcept {
    return validate(size, useful_tiles(size));
  }

  /// A flow for a grid of this size, to look at, change and give to `generate`. It takes four draws
  /// from the engine. What `validate` refuses raises Error.
  template <Engine E>
  [[nodiscard]] CyclicFlow flow(Size size, E&& engine, Arena arena = {}) const {
    detail::require_possible(size);
    if (const Problem problem = validate(size)) fail(*problem);
    Rng rng = Rng::seeded_from(engine);
    const std::int64_t tiles = useful_tiles(size);
    return draw(rooms_in(tiles), size, tiles, rng, arena);
  }

  /// It fails in a mask that is too small or too thin, whatever the seed.
  template <AnyCanvas C>
  Problem carve(C& canvas) const {
    const Canvas plain = canvas.unwatched();
    const std::optional<std::int64_t> in_mask = tiles_in_mask(plain);
    const std::int64_t tiles = in_mask.value_or(useful_tiles(canvas.size()));
    int count = rooms_in(tiles);
    if (Problem problem = validate(canvas.size(), tiles)) return problem;
    // Only a layout can vouch for a flow, so one is found without the seed first.
    const Result<CyclicFlow> spare = proved_flow(plain, count, tiles);
    if (!spare) return spare.error();
    if (in_mask) count = static_cast<int>(spare->rooms.size());
    for (int tries = 0; tries < most_tries; ++tries) {
      const CyclicFlow made = draw(count, canvas.size(), tiles, canvas.rng(), canvas.arena());
      // The first tries hold out for a layout with no long detour, which is rarer if it is large.
      const bool is_easy = count <= 30 && !in_mask;
      std::optional<int> longest;
      if (tries < (is_easy ? 5 : 2))
        longest = detail::square_root(tiles / count) * (is_easy ? 5 + tries : 8) / 4;
      if (!made.lay_out(canvas, longest)) return std::nullopt;
    }
    return spare->carve(canvas);
  }

 private:
  static constexpr int most_tries = 10;

  [[nodiscard]] int tiles_a_room() const noexcept { return 8 * (3 + 2 * width) * (3 + 2 * width); }

  /// Found by trial: layouts begin to fail at about two thirds of this.
  [[nodiscard]] int least_tiles(int count) const noexcept {
    return count * tiles_a_room() * (count <= 30 ? 75 : (count <= 60 ? 100 : 160)) / 100;
  }

  /// Cycles do not fit side by side in a long strip, however long it is.
  static std::int64_t useful_tiles(Size size) noexcept {
    const std::int64_t breadth = detail::smaller(size.width, size.height);
    return detail::smaller(size.area(),
                           breadth * detail::smaller<std::int64_t>(4 * breadth, max_tiles));
  }

  static std::optional<std::int64_t> tiles_in_mask(const Canvas& canvas) noexcept {
    const detail::Context* const context = canvas.context();
    if (context == nullptr || context->cut_to == nullptr) return std::nullopt;
    std::int64_t cut = 0;
    detail::for_each_point(canvas.interior(), [&](Point p) {
      cut += context->cut_to->at(p + context->cut_origin) != Use::none ? 1 : 0;
    });
    if (cut == 0) return std::nullopt;
    return detail::smaller(canvas.size().area() - cut, useful_tiles(canvas.size()));
  }

  /// One that fits, and does not depend on the seed. It may have fewer rooms if none were asked
  /// for.
  [[nodiscard]] Result<CyclicFlow> proved_flow(const Canvas& canvas, int count,
                                               std::int64_t tiles) const {
    const auto fewest = static_cast<int>(rooms ? *rooms : least_rooms(locks.value_or(0)));
    Rng fixed;
    for (int tries = 0; tries < most_tries; ++tries) {
      CyclicFlow made = draw(count, canvas.size(), tiles, fixed, canvas.arena());
      if (!made.prove(canvas)) return made;
      count = detail::larger(fewest, count * 2 / 3);
      tiles = detail::smaller(tiles, std::int64_t{count} * tiles_a_room());
    }
    return Error("Cyclic: ", count,
                 " rooms do not fit the map; its mask may be too thin or in pieces");
  }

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
    const std::int64_t wanted = detail::larger(
        detail::smaller<std::int64_t>(tiles / tiles_a_room(), 60), least_rooms(locks.value_or(0)));
    return static_cast<int>(detail::smaller<std::int64_t>(wanted, most_rooms));
  }

  [[nodiscard]] int locks_among(int room_count) const noexcept {
    if (locks || !has_locks()) return locks.value_or(0);
    if (has_only_locks()) return (room_count - 1) / 6 * (patterns.lock_first > 0 ? 1 : 2);
    const int count = (room_count + 3) / 10;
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
        .fits(size, 11 + 10 * width)
        .that(tiles >= least_tiles(room_count), "a ", size, " grid",
              tiles < useful_tiles(size) ? " in this mask" : "", " is too small for ", room_count,
              " rooms; they need ", least_tiles(room_count), " tiles, and it has ", tiles,
              " that they can use")
        .problem();
  }

  [[nodiscard]] CyclicFlow draw(int count, Size size, std::int64_t tiles, Rng& rng,
                                Arena arena) const {
    CyclicFlow made;
    made.rooms = List<FlowRoom>(arena);
    made.ways = List<Way>(arena);
    made.cycles = List<Cycle>(arena);
    made.width = width;
    // Rooms grow with their share of the map, while two still fit side by side.
    const std::int64_t share = detail::smaller(tiles / count, std::int64_t{5} * tiles_a_room());
    const int breadth = detail::smaller(size.width, size.height);
    const int pitch = detail::smaller(detail::square_root(share), breadth / 2);
    const detail::CyclePlan plan(patterns, count, locks_among(count), rng, arena);
    detail::CycleBuilder(made, made.cycles, rng, arena).build(plan, pitch);
    return made;
  }
};

}  // namespace delvekit
