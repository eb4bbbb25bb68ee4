// A level as JSON: its tiles, its whole layout and any notes. docs/formats.md defines the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/requirements.hpp>

#include "detail/spots.hpp"
#include "writer.hpp"

namespace delvekit {

/// The "version" that is written. New members may appear within a version, so a reader must pass
/// over those it does not know. The version rises only if a member changes its meaning or goes.
inline constexpr int json_version = 1;

namespace detail {

template <class Out>
void write_layout(Out& out, const Layout& layout, Size size) {
  const auto at = [&](Point p) -> Out& { return out("{\"x\": ", p.x, ", \"y\": ", p.y); };
  const auto area = [&](Rect r) -> Out& {
    return at(r.origin())(", \"width\": ", r.width, ", \"height\": ", r.height);
  };
  const auto index = [](int value, int nothing) {
    return value == nothing ? std::string("null") : std::to_string(value);
  };
  const auto point = [&](const char* name, std::optional<Point> p) {
    out(",\n    \"", name, "\": ");
    p ? at (*p)("}") : out("null");
  };
  const auto list = [&](const char* name, const auto& items, auto write) {
    out(",\n    \"", name, "\": ");
    out.json_array("    ", items, write);
  };
  const auto with_kind = [&](const auto& item) { at(item.at)(", \"kind\": ", item.kind, "}"); };
  // A game may give areas that reach past the edge, but all that is stored lies on the grid.
  const auto fixed = [&](const char* name, const List<Rect>& areas) {
    std::vector<Rect> parts;
    for (const Rect whole : areas) {
      const Rect part = whole.intersection({0, 0, size.width, size.height});
      if (!part.empty()) parts.push_back(part);
    }
    list(name, parts, [&](Rect part) { area(part)("}"); });
  };

  out("{\n    \"start\": ");
  at(layout.start)("}");
  point("entrance", layout.entrance);
  point("exit", layout.exit);
  list("rooms", layout.rooms, [&](const Room& room) { area(room.bounds)("}"); });
  list("doors", layout.doors, [&](const Door& door) {
    at(door.at)(", \"orientation\": \"", name_of(door.orientation), "\", \"rooms\": [",
                index(door.rooms[0], no_room), ", ", index(door.rooms[1], no_room),
                "], \"passage\": ", door.passage, "}");
  });
  list("links", layout.links, [&](const Link& link) {
    out("{\"from\": ", link.from, ", \"to\": ", link.to, ", \"passage\": ", link.passage, "}");
  });
  list("partitions", layout.partitions, [&](const Partition& part) {
    area(part.bounds)(", \"first_child\": ", index(part.first_child, 0),
                      ", \"room\": ", index(part.room, no_room), "}");
  });
  list("locks", layout.locks, with_kind);
  list("keys", layout.keys, with_kind);
  list("markers", layout.markers, [&](const Marker& marker) {
    at(marker.at)(", \"name\": ", JsonText{marker.name.view()}, "}");
  });
  fixed("kept", layout.kept);
  fixed("outside", layout.outside);
  out("\n  }");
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
  out("{\n  \"format\": \"delvekit\",\n  \"version\": ", json_version, ",\n  \"properties\": {");
  for (const Property& property : properties) {
    out(&property == properties.data() ? "" : ", ", JsonText{property.name}, ": ",
        JsonText{property.value});
  }
  out("},\n  \"width\": ", size.width, ",\n  \"height\": ", size.height, ",\n  \"tiles\": [");
  if (size.height > 0) {
    out("\n    \"");
    // The format's own characters, whatever Legend's defaults may be.
    out.tiles(grid, {"#", ".", ",", "+", ":"}, "\",\n    \"");
    out("\"\n  ");
  }
  out("],\n  \"layout\": ");
  if (layout == nullptr) {
    out("null");
  } else {
    write_layout(out, *layout, size);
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
