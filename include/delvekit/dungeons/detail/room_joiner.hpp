// The ways of an Accretion level: one to each new room, and then those that make loops.
#pragma once

#include <cstdint>

#include <delvekit/passes/detail/level_editor.hpp>

#include "room_builder.hpp"
#include "room_graph.hpp"

namespace delvekit::detail {

/// A mouth of a room that is built.
struct Junction {
  Mouth mouth;
  int room = 0;
  /// How many stamps it has been tried with.
  int tries = 0;
};

/// The options of Accretion that concern its ways.
struct WayOptions {
  int max_corridor;
  double door_chance;
  double loop_share;
  double bridge_chance;
  double secret_chance;
};

template <AnyCanvas C>
class RoomJoiner {
 public:
  RoomJoiner(C& canvas, RoomBuilder<C>& builder, const WayOptions& how)
      : canvas_(canvas),
        builder_(builder),
        how_(how),
        rng_(canvas.rng()),
        graph_(canvas.arena()),
        natural_(canvas.arena()),
        owners_(canvas.size().area(), canvas.arena()) {
    owners_.fill_bytes(0);
  }

  /// Returns its number.
  int add_room(const Room& room, bool is_natural) {
    const int number = graph_.add_room();
    natural_.push_back(is_natural);
    for_each_tile(canvas_.layout(), room, [&](Point p) { owner(p) = number; });
    return number;
  }

  [[nodiscard]] bool has_rooms() const noexcept { return !natural_.empty(); }
  [[nodiscard]] bool is_natural(int room) const noexcept { return natural_[room]; }
  [[nodiscard]] bool is_whole() const noexcept { return graph_.pieces() == 1; }

  /// Digs the way from a junction to a room. Between natural rooms it is floor, and may be wider.
  void join(const Junction& junction, int length, int room) {
    const bool is_cave = natural_[junction.room] && natural_[room];
    dig(junction.mouth, length, is_cave ? Tile::floor : Tile::corridor, room);
    if (is_cave && rng_.chance(0.5)) widen(junction.mouth, length, room);
    const auto hang_door = [&](int n, int beyond, int of_room) {
      const bool enters_room = canvas_.get(junction.mouth.ahead(beyond)) == Tile::floor;
      if (natural_[of_room] || !enters_room || !rng_.chance(how_.door_chance)) return false;
      return builder_.hang_door(junction.mouth.ahead(n), Tile::door);
    };
    if (!hang_door(1, 0, junction.room)) hang_door(length, length + 1, room);
    graph_.join(junction.room, room);
    canvas_.step();
  }

  /// Joins what is apart, and makes loops. The ways that save the most rooms come first.
  void add_loops(Slice<const Junction> junctions) {
    auto wanted = static_cast<int>(share_of(natural_.size(), how_.loop_share));
    Buffer<Shortcut> shortcuts(canvas_.arena());
    for (const Junction& junction : junctions) {
      if (const int length = measure(junction.mouth); length != 0)
        shortcuts.push_back({junction, length, longest_loop});
    }
    rng_.shuffle(shortcuts);
    for (const int least : {longest_loop, 6, 5, 4, 3}) {
      for (Shortcut& it : shortcuts) {
        if (it.hops < least || (wanted == 0 && is_whole())) continue;
        const int to = owner(it.junction.mouth.ahead(it.length + 1));
        const bool is_needed = graph_.are_apart(it.junction.room, to);
        if (!is_needed) it.hops = wanted == 0 ? 0 : graph_.hops(it.junction.room, to, longest_loop);
        if (it.hops < least) continue;
        it.hops = 0;
        if (measure(it.junction.mouth) != it.length) continue;  // a later way has spoiled it
        if (is_needed) {
          join(it.junction, it.length, to);
        } else if (open_loop(it, to)) {
          --wanted;
        }
      }
    }
  }

 private:
  /// In rooms. Longer loops are as good as one another.
  static constexpr int longest_loop = 8;
  static constexpr int longest_bridge = 16;

  struct Shortcut {
    Junction junction;
    int length;
    /// No more ways than this lie between its ends.
    int hops;
  };

  int& owner(Point p) noexcept { return owners_[std::int64_t{p.y} * canvas_.width() + p.x]; }

  void dig(Mouth from, int length, Tile kind, int room) {
    builder_.dig(from, length, kind);
    for (int n = 1; n <= length; ++n) owner(from.ahead(n)) = room;
  }

  /// A longer way gains a tile on one side and then on the other, and so seems to wind.
  void widen(Mouth mouth, int length, int room) {
    const Point aside = mouth.aside() * (1 - 2 * rng_.below(2));
    for (int n = 1; n <= length; ++n) {
      for (const int side : {1, -1}) {
        const Point p = mouth.ahead(n) + aside * side;
        const bool is_wanted = side == 1 ? 2 * n <= length + 2 : 2 * n >= length + 1;
        if (is_wanted && builder_.can_widen(p, aside * side))
          dig({p - offset(mouth.way), mouth.way}, 1, Tile::floor, room);
      }
    }
  }

  /// False if it is a bridge, and chance is against that.
  bool open_loop(const Shortcut& it, int to) {
    const Mouth mouth = it.junction.mouth;
    const Rect way = Rect::spanning(mouth.ahead(1), mouth.ahead(it.length));
    const auto is_rock = [&](Point p) { return !builder_.is_gap(p); };
    if (!all_tiles(way, is_rock) && !rng_.chance(how_.bridge_chance)) return false;
    const bool can_hide = (it.length == 1 || it.length > 4) && all_tiles(way.grown(1), is_rock);
    if (!can_hide || !rng_.chance(how_.secret_chance)) {
      join(it.junction, it.length, to);
      return true;
    }
    builder_.dig_secret(mouth, it.length);
    graph_.join(it.junction.room, to);
    canvas_.step();
    return true;
  }

  /// The length of the straight way from this mouth to other floor; 0 if there is none.
  [[nodiscard]] int measure(Mouth mouth) const noexcept {
    int length = 0;
    int rock = 0;
    int ashore = 0;  // a bridge should not run along the shore
    while (builder_.can_dig(mouth.ahead(length + 1), mouth.aside())) {
      const Point p = mouth.ahead(++length);
      if (!builder_.is_gap(p)) {
        ++rock;
      } else if (!builder_.is_gap(p - mouth.aside()) || !builder_.is_gap(p + mouth.aside())) {
        ++ashore;
      }
      if (rock > how_.max_corridor + 3 || length - rock > longest_bridge || ashore > 3) return 0;
    }
    const bool arrives =
        (Tile::floor | Tile::corridor).contains(canvas_.get(mouth.ahead(length + 1)));
    return arrives ? length : 0;
  }

  C& canvas_;
  RoomBuilder<C>& builder_;
  WayOptions how_;
  Rng& rng_;
  RoomGraph graph_;
  /// For each room.
  Buffer<bool> natural_;
  /// The room of each walkable tile. A way counts as the room that it leads to.
  Buffer<int> owners_;
};

}  // namespace delvekit::detail
