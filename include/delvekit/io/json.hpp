// A level as JSON: its tiles, its whole layout and any notes. docs/formats.md defines the format.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>
#include <delvekit/query/structure_of.hpp>

#include "detail/spots.hpp"
#include "writer.hpp"

namespace delvekit {

/// The "version" that is written. New members may appear within a version, so a reader must pass
/// over those it does not know. The version rises only if a member changes its meaning or goes.
inline constexpr int json_version = 1;
/// The version of a level that a reader of version 1 would get wrong: one with terrain, whose
/// characters it does not know, with a shortcut, which it would take for a plain door, or with a
/// wide lock that takes a small key, for each of whose tiles it would ask a key.
inline constexpr int newest_json_version = 2;

namespace detail {

/// Writes each member of a layout. One of a new type fails to compile until it has its `put`.
class LayoutWriter {
 public:
  /// `seen` is what `structure_of` would tell a reader who was given no structure.
  LayoutWriter(Writer& out, const Layout& layout, Size size, Structure seen) noexcept
      : out_(out), layout_(layout), size_(size), seen_(seen) {}

  void write() {
    const char* separator = "{";
    for_each_member(layout_, [&](const char* name, const auto& member) {
      if (this->is_implied(member, layout_)) return;
      out_(std::exchange(separator, ","), "\n    \"", name, "\": ");
      put(member);
    });
    out_("\n  }");
  }

 private:
  static bool is_implied(const auto& /*member*/, const Layout& /*in*/) noexcept { return false; }
  template <class T>
    requires std::same_as<T, PrefabSite> || std::same_as<T, Shortcut>
  static bool is_implied(const List<T>& rare, const Layout& /*in*/) noexcept {
    return rare.empty();
  }
  /// Each room holds its own parts.
  static bool is_implied(const List<Rect>& areas, const Layout& in) noexcept {
    return &areas == &in.room_parts;
  }
  [[nodiscard]] bool is_implied(const Structure& it, const Layout& /*in*/) const noexcept {
    return it == seen_ || (it.kind == LevelKind::unknown && !it.exact);
  }

  static std::string index(int value, int nothing) {
    return value == nothing ? "null" : std::to_string(value);
  }
  static const char* flag(bool value) noexcept { return value ? "true" : "false"; }

  /// These two leave the object open for more members.
  Writer& open(Point p) { return out_("{\"x\": ", p.x, ", \"y\": ", p.y); }
  Writer& open(Rect r) {
    return open(r.origin())(", \"width\": ", r.width, ", \"height\": ", r.height);
  }

  template <class Items>
  void put_all(const Items& items) {
    out_.json_array("    ", items, [this](const auto& item) { this->put(item); });
  }
  template <class T>
  void put(const List<T>& items) {
    put_all(items);
  }
  /// A game may give areas that reach past the edge, but all that is stored lies on the grid.
  void put(const List<Rect>& areas) {
    std::vector<Rect> parts;
    for (const Rect whole : areas) {
      const Rect part = whole.intersection({0, 0, size_.width, size_.height});
      if (!part.empty()) parts.push_back(part);
    }
    put_all(parts);
  }

  void put(Point p) { open(p)("}"); }
  void put(std::optional<Point> p) { p ? open (*p)("}") : out_("null"); }
  void put(Rect area) { open(area)("}"); }
  void put(const Room& room) {
    open(room.bounds);
    if (!room.role.empty()) out_(", \"role\": ", JsonText{room.role.view()});
    if (!room.extent.empty() || room.parts != 0) {
      out_(", \"extent\": ");
      put(room.box());
    }
    if (room.parts != 0) {
      out_(", \"parts\": ");
      out_.json_array("      ", layout_.parts_of(room), [this](Rect part) { put(part); });
    }
    out_("}");
  }
  void put(const Door& door) {
    open(door.at)(", \"orientation\": \"", name_of(door.orientation), "\", \"rooms\": [",
                  index(door.rooms[0], no_room), ", ", index(door.rooms[1], no_room),
                  "], \"passage\": ", door.passage);
    door.secret ? out_(", \"secret\": true}") : out_("}");
  }
  void put(const Link& link) {
    out_("{\"from\": ", link.from, ", \"to\": ", link.to, ", \"passage\": ", link.passage, "}");
  }
  void put(const Partition& part) {
    open(part.bounds)(", \"first_child\": ", index(part.first_child, 0),
                      ", \"room\": ", index(part.room, no_room), "}");
  }
  void put(const Lock& lock) {
    open(lock.at)(", \"kind\": ", lock.kind);
    lock.group == 0 ? out_("}") : out_(", \"group\": ", lock.group, "}");
  }
  void put(const Key& key) { open(key.at)(", \"kind\": ", key.kind, "}"); }
  void put(const Shortcut& shortcut) {
    open(shortcut.at)(", \"opens_from\": \"", name_of(shortcut.opens_from), "\"");
    shortcut.group == 0 ? out_("}") : out_(", \"group\": ", shortcut.group, "}");
  }
  void put(const Marker& marker) {
    open(marker.at)(", \"name\": ", JsonText{marker.name.view()}, "}");
  }
  void put(const PrefabSite& prefab) {
    open(prefab.bounds)(", \"pinned\": ", flag(prefab.pinned));
    if (!prefab.name.empty()) out_(", \"name\": ", JsonText{prefab.name.view()});
    if (prefab.plan != 0) out_(", \"plan\": ", prefab.plan);
    if (prefab.entry != 0) out_(", \"entry\": ", prefab.entry);
    if (prefab.turns != 0) out_(", \"turns\": ", prefab.turns);
    if (prefab.mirrored) out_(", \"mirrored\": true");
    if (prefab.room != no_room) out_(", \"room\": ", prefab.room);
    if (prefab.islands != 0) out_(", \"islands\": ", prefab.islands);
    out_("}");
  }
  void put(const Structure& it) {
    out_("{\"kind\": \"", name_of(it.kind), "\", \"passage\": ", it.passage,
         ", \"wall\": ", it.wall, ", \"loops\": ", flag(it.loops),
         ", \"every_cell\": ", flag(it.every_cell), ", \"open_posts\": ", it.open_posts);
    if (it.body > 1) out_(", \"body\": ", it.body);
    if (it.exact) out_(", \"exact\": true");
    out_("}");
  }

  Writer& out_;
  const Layout& layout_;
  Size size_;
  Structure seen_;
};

inline int version_for(const Layout& layout) noexcept {
  for (const Lock& lock : layout.locks) {
    if (lock.group != 0 && lock.kind == small_key) return newest_json_version;
  }
  return layout.shortcuts.empty() ? json_version : newest_json_version;
}

template <ReadableGrid G>
std::string write_json(const G& grid, const Layout* layout,
                       const std::vector<Property>& properties) {
  require_distinct("to_json", properties);
  const Size size = size_of(grid);
  detail::require_possible(size);
  if (layout != nullptr) require_inside("to_json", *layout, size);
  Writer out;
  if (layout != nullptr) {
    const std::size_t lines = layout->rooms.size() + layout->doors.size() + layout->links.size() +
                              layout->partitions.size();
    out.reserve(static_cast<std::size_t>(size.area() * 2) + 100 * lines);
  }
  const std::size_t version = out("{\n  \"format\": \"delvekit\",\n  \"version\": ").text().size();
  out(layout != nullptr ? version_for(*layout) : json_version, ",\n  \"properties\": ");
  write_properties(out, properties);
  out(",\n  \"width\": ", size.width, ",\n  \"height\": ", size.height, ",\n  \"tiles\": [");
  if (size.height > 0) {
    out("\n    \"");
    // The format's own characters, whatever Legend's defaults may be.
    if (out.tiles(grid, {"#", ".", ",", "+", ":", "~", ";", "^", "=", "%", "!"}, "\",\n    \""))
      out.replace(version, 1, std::to_string(newest_json_version));
    out("\"\n  ");
  }
  out("],\n  \"layout\": ");
  if (layout == nullptr) {
    out("null");
  } else {
    LayoutWriter(out, *layout, size, structure_given(grid, *layout, {})).write();
  }
  return out("\n}\n").take();
}

}  // namespace detail

/// The level as UTF-8 JSON. Two properties with one name, or a layout that reaches off the grid,
/// raise Error.
template <ReadableGrid G>
[[nodiscard]] std::string to_json(const G& grid, const Layout& layout,
                                  const std::vector<Property>& properties = {}) {
  return detail::write_json(grid, &layout, properties);
}

/// For tiles that have no layout, such as a window on an endless world.
template <ReadableGrid G>
[[nodiscard]] std::string to_json(const G& grid, const std::vector<Property>& properties = {}) {
  return detail::write_json(grid, nullptr, properties);
}

}  // namespace delvekit
