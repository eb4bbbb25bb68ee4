// What a level holds besides its tiles: rooms, doors, the room graph, a start, locks and markers.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "arena.hpp"
#include "error.hpp"
#include "geometry.hpp"
#include "name.hpp"
#include "room.hpp"
#include "slice.hpp"
#include "structure.hpp"

namespace delvekit {

/// The kind of the keys that fit any lock of this kind, and are used up by it.
inline constexpr int small_key = -1;

/// A walkable tile that the player cannot enter without a key of the same kind.
struct Lock {
  Point at;
  /// `small_key`, or a number from 0. A numbered key is kept, and opens every lock of its number.
  int kind = 0;
  /// 0 for a lock of one tile. The tiles of a wider lock, such as one on several doors, share a
  /// number from 1 and a kind. They open together, for one key.
  int group = 0;

  friend bool operator==(const Lock&, const Lock&) = default;
};

/// A key lying on a walkable tile.
struct Key {
  Point at;
  /// The kind of lock that it opens.
  int kind = 0;

  friend bool operator==(const Key&, const Key&) = default;
};

/// A door that opens only for a player who stands on one side of it, and then stays open.
struct Shortcut {
  Point at;
  /// The step from `at` to the tile from which it opens.
  Direction opens_from = Direction::north;
  /// 0 for a door of one tile. The tiles of a wider one share a number from 1, and open together.
  int group = 0;

  [[nodiscard]] constexpr Point far_side() const noexcept { return at + offset(opens_from); }

  friend bool operator==(const Shortcut&, const Shortcut&) = default;
};

/// A named point, such as where a prefab wants its boss. Several may have one name.
struct Marker {
  Name name;
  Point at;

  friend bool operator==(const Marker&, const Marker&) = default;
};

/// Which prefab lies where.
struct PrefabSite {
  /// With its walls.
  Rect bounds;
  /// Whether its plan has an `at`, so that it lies here whatever the seed.
  bool pinned = false;
  /// The prefab's own, if it was given one.
  Name name{};
  /// The index of its plan in `Shaped::prefabs`, and of its entry in that plan's pool, or 0.
  int plan = 0;
  int entry = 0;
  /// Its east and west were swapped if `mirrored`, and it was then turned clockwise.
  int turns = 0;
  bool mirrored = false;
  /// Its room, or the largest if inner doors part it into several.
  int room = no_room;
  /// How many pieces of its floor nobody can walk to. Only `allow_sealed` makes any.
  int islands = 0;

  friend bool operator==(const PrefabSite&, const PrefabSite&) = default;
};

namespace detail {

inline bool covers(Slice<const Rect> areas, Point p) noexcept {
  for (const Rect area : areas) {
    if (area.contains(p)) return true;
  }
  return false;
}

}  // namespace detail

/// What `generate` returns beside the tiles. Passes keep it true.
struct Layout {
  Layout() = default;
  /// An empty layout whose lists grow in this arena.
  explicit Layout(Arena arena) noexcept;
  // Each of these handles a dozen lists, which is too much code to repeat at every use.
  DELVEKIT_NOINLINE Layout(const Layout&) = default;
  DELVEKIT_NOINLINE Layout(Layout&&) noexcept = default;
  DELVEKIT_NOINLINE Layout& operator=(const Layout&) = default;
  DELVEKIT_NOINLINE Layout& operator=(Layout&&) noexcept = default;
  DELVEKIT_NOINLINE ~Layout() = default;

  /// Mazes and caves have none. A room is known by its index here.
  List<Room> rooms;
  /// The rectangles that shaped rooms are made of. They do not overlap.
  List<Rect> room_parts;
  /// One for each door tile.
  List<Door> doors;
  /// The edges of the room graph.
  List<Link> links;
  /// Bsp's tree, root first; empty for other generators.
  List<Partition> partitions;
  /// What the Locks pass placed, or the game did, or a Flow. `locks` has an entry for each locked
  /// tile.
  List<Lock> locks;
  List<Key> keys;
  /// What a Flow placed, or the game did. One for each door tile.
  List<Shortcut> shortcuts;
  /// The named points of the prefabs in the level.
  List<Marker> markers;
  /// No pass changes a tile in either of these. Shaped lists its prefabs, kept tiles and open
  /// points in the first, and what its mask leaves out in the second. A game may add to them or
  /// clear them.
  List<Rect> kept;
  List<Rect> outside;
  /// The prefabs that Shaped placed.
  List<PrefabSite> prefabs;
  /// A walkable tile from which all others can be reached; the entrance, if there is one.
  Point start;
  /// The border tiles that were opened, when openings were asked for.
  std::optional<Point> entrance;
  std::optional<Point> exit;
  /// What kind of level this is.
  Structure structure;

  /// The arena that the lists are in.
  [[nodiscard]] Arena arena() const noexcept { return rooms.get_allocator().arena(); }

  /// The tiles of one of `rooms`, as rectangles that last as long as the room and this layout.
  [[nodiscard]] Slice<const Rect> parts_of(const Room& room) const noexcept {
    if (room.parts == 0) return {&room.box(), 1};
    return {room_parts.data() + room.first_part, static_cast<std::size_t>(room.parts)};
  }

  /// The room that holds this tile, or `no_room`. It looks at each room in turn; to ask
  /// of many tiles, make a RoomMap.
  [[nodiscard]] int room_at(Point p) const noexcept {
    int index = 0;
    for (const Room& room : rooms) {
      if (room.box().contains(p) && detail::covers(parts_of(room), p)) return index;
      ++index;
    }
    return no_room;
  }

  /// Whether a pass must leave this tile alone. It looks at each of `kept` and `outside` in turn;
  /// to ask of many tiles, make a TileUses.
  [[nodiscard]] bool is_fixed(Point p) const noexcept;

  /// Where the first marker with this name is.
  [[nodiscard]] std::optional<Point> marker(std::string_view name) const noexcept {
    for (const Marker& found : markers) {
      if (found.name.view() == name) return found.at;
    }
    return std::nullopt;
  }

  /// The rooms that share a passage with this one, in rising order. It reads every link; to ask
  /// of many rooms, make a RoomMap.
  [[nodiscard]] List<int> neighbours(int room) const {
    List<int> passages(arena());
    for (const Link& link : links) {
      if (link.from == room || link.to == room) add_once(passages, link.passage);
    }
    List<int> found(arena());
    for (const Link& link : links) {
      for (const int passage : passages) {
        if (link.passage != passage) continue;
        if (link.from != room) add_once(found, link.from);
        if (link.to != room) add_once(found, link.to);
      }
    }
    return found;
  }

  friend bool operator==(const Layout&, const Layout&) = default;

 private:
  static void add_once(auto& sorted, int value) {
    auto place = sorted.end();
    while (place != sorted.begin() && place[-1] > value) --place;
    if (place == sorted.begin() || place[-1] != value) sorted.insert(place, value);
  }
};

namespace detail {

/// Calls `visit(name, member)` for each member of a layout. This is the one list of them: whatever
/// copies, moves or stores a layout goes through it, and the binding fails to compile if it is
/// short.
template <class L, class Visit>
  requires std::same_as<const L, const Layout>
void for_each_member(L& layout, Visit visit) {
  auto& [rooms, room_parts, doors, links, partitions, locks, keys, shortcuts, markers, kept,
         outside, prefabs, start, entrance, exit, structure] = layout;
  visit("start", start);
  visit("entrance", entrance);
  visit("exit", exit);
  visit("rooms", rooms);
  visit("room_parts", room_parts);
  visit("doors", doors);
  visit("links", links);
  visit("partitions", partitions);
  visit("locks", locks);
  visit("keys", keys);
  visit("shortcuts", shortcuts);
  visit("markers", markers);
  visit("kept", kept);
  visit("outside", outside);
  visit("prefabs", prefabs);
  visit("structure", structure);
}

template <class T>
concept IsList = std::same_as<T, List<typename T::value_type>>;

/// Calls `visit(point)` or `visit(rect)` for each place on the map that a part of a layout names.
/// A new type of part fails to compile until it is given its places here.
template <class Part, class Visit>
void for_each_place(Part& part, Visit visit) {
  using T = std::remove_const_t<Part>;
  if constexpr (std::same_as<T, Layout>) {
    for_each_member(part, [&](const char* /*name*/, auto& it) { for_each_place(it, visit); });
  } else if constexpr (IsList<T>) {
    for (auto& item : part) for_each_place(item, visit);
  } else if constexpr (std::same_as<T, std::optional<Point>>) {
    if (part) visit(*part);
  } else if constexpr (std::same_as<T, Room>) {
    visit(part.bounds);
    if (!part.extent.empty()) visit(part.extent);
  } else if constexpr (requires { part.at; }) {
    visit(part.at);
  } else if constexpr (requires { part.bounds; }) {
    visit(part.bounds);
  } else if constexpr (!std::same_as<T, Link> && !std::same_as<T, Structure>) {
    visit(part);
  }
}

/// Moves every place that a layout names.
template <std::same_as<Layout> L>
void shift_layout(L& layout, Point shift) noexcept {
  for_each_place(layout, [=](auto& place) {
    place.x += shift.x;
    place.y += shift.y;
  });
}

/// Calls `visit(point)` for each place that the player must be able to get to.
template <std::invocable<Point> Visit>
void for_each_destination(const Layout& level, Visit visit) {
  visit(level.start);
  if (level.entrance) visit(*level.entrance);
  if (level.exit) visit(*level.exit);
  for (const Key& key : level.keys) visit(key.at);
  for (const Marker& marker : level.markers) visit(marker.at);
}

/// Calls `visit(point)` for each tile that is shut when play begins: the locks and the shortcuts.
template <std::invocable<Point> Visit>
void for_each_gate(const Layout& level, Visit visit) {
  for (const Lock& lock : level.locks) visit(lock.at);
  for (const Shortcut& shortcut : level.shortcuts) visit(shortcut.at);
}

inline bool has_gates(const Layout& level) noexcept {
  return !level.locks.empty() || !level.shortcuts.empty();
}

/// The destinations, the gates and where shortcuts open from: all the tiles that must stay
/// walkable.
template <std::invocable<Point> Visit>
void for_each_layout_point(const Layout& level, Visit visit) {
  for_each_destination(level, visit);
  for_each_gate(level, visit);
  for (const Shortcut& shortcut : level.shortcuts) visit(shortcut.far_side());
}

/// Calls `visit(point)` for each tile of a room, walkable or not.
template <std::invocable<Point> Visit>
void for_each_tile(const Layout& level, const Room& room, Visit visit) {
  for (const Rect part : level.parts_of(room)) for_each_point(part, visit);
}

/// Whether the level has rooms of its own. The shaped rooms of prefabs, which are listed after
/// those, do not make a dungeon of a cave.
inline bool has_rooms(const Layout& level) noexcept {
  if (level.rooms.empty()) return false;
  if (level.rooms.front().parts == 0 || level.structure.exact) return true;
  for (const PrefabSite& site : level.prefabs) {
    if (site.room == 0) return false;
  }
  return true;
}

/// How many regions the level is meant to have: one, and the sealed floor of its prefabs.
inline std::int64_t regions_meant(const Layout& level) noexcept {
  std::int64_t count = 1;
  for (const PrefabSite& site : level.prefabs) count += site.islands;
  return count;
}

/// Whether the room's parts are in the layout's list and within its extent, as its bounds are.
inline bool has_sound_shape(const Layout& level, const Room& room) noexcept {
  const auto listed = static_cast<std::int64_t>(level.room_parts.size());
  if (room.first_part < 0 || room.parts < 0 || room.parts > listed - room.first_part) return false;
  for (const Rect part : level.parts_of(room)) {
    if (part.empty() || !room.box().contains(part)) return false;
  }
  return room.box().contains(room.bounds);
}

/// Why this layout cannot belong to a grid of this size, if it cannot.
inline Problem validate_rooms(const char* who, const Layout& layout, Size size) noexcept {
  for (const Room& room : layout.rooms) {
    if (room.bounds.empty() || !lies_within(room.box(), size)) {
      return Error(who, ": the ", room.box().size(), " room at ", room.box().origin(),
                   " is not on the ", size, " grid; give the layout of this level");
    }
    if ((room.parts != 0 || !room.extent.empty()) && !has_sound_shape(layout, room)) {
      return Error(who, ": the room at ", room.bounds.origin(),
                   " has bounds or parts outside its extent, or parts that room_parts lacks");
    }
  }
  return std::nullopt;
}

/// Calls `visit(rect)` for each of the areas that no pass may change, cut to a grid of this size.
template <class Visit>
void for_each_fixed(const Layout& level, Size size, Visit visit) {
  for (const List<Rect>* areas : {&level.kept, &level.outside}) {
    for (const Rect area : *areas) {
      const Rect part = area.intersection({0, 0, size.width, size.height});
      if (!part.empty()) visit(part);
    }
  }
}

}  // namespace detail

DELVEKIT_NOINLINE DELVEKIT_FLATTEN inline Layout::Layout(Arena arena) noexcept {
  detail::for_each_member(*this, [=]<class T>(const char* /*name*/, T& member) {
    if constexpr (detail::IsList<T>) T(arena).swap(member);
  });
}

inline bool Layout::is_fixed(Point p) const noexcept {
  return detail::covers(kept, p) || detail::covers(outside, p);
}

}  // namespace delvekit
