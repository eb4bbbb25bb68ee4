// The points of a layout as one list, which pictures draw and Tiled maps hold as objects.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <delvekit/core/layout.hpp>
#include <delvekit/grid/rows.hpp>
#include <delvekit/io/palette.hpp>

namespace delvekit::detail {

constexpr std::string_view name_of(Direction direction) noexcept {
  constexpr std::array names{"north", "east", "south", "west"};
  return names[static_cast<std::size_t>(direction) % names.size()];
}

struct Spot {
  enum class Type : std::uint8_t { marker, key, lock, shortcut, entrance, exit, start };

  Type type = Type::start;
  Point at;
  /// Of a lock or a key.
  std::optional<int> kind{};
  /// Of a marker.
  std::string_view label{};
  /// Of a wide lock or shortcut.
  int group = 0;
  /// Of a shortcut.
  Direction opens_from{};

  [[nodiscard]] constexpr std::string_view type_name() const noexcept {
    constexpr std::array names{"marker", "key", "lock", "shortcut", "entrance", "exit", "start"};
    return names[static_cast<std::size_t>(type)];
  }
  [[nodiscard]] constexpr std::string_view name() const noexcept {
    if (type == Type::shortcut) return name_of(opens_from);
    return type == Type::marker ? label : type_name();
  }

  /// A key has the colour of its locks.
  [[nodiscard]] constexpr Color color(const Palette& palette) const noexcept {
    if (type == Type::shortcut || (kind && *kind < 0)) return rgb(0xC8CCD4);
    if (kind) return group_colors[static_cast<std::size_t>(*kind) % group_colors.size()];
    if (type == Type::marker)
      return label == "goal" || label == "down" ? palette.exit : palette.marker;
    return type == Type::exit ? palette.exit : palette.start;
  }
};

/// In the order of drawing: what matters most comes last, and so lies on top.
template <class Visit>
void for_each_spot(const Layout& layout, Visit visit) {
  using Type = Spot::Type;
  for (const Marker& marker : layout.markers) {
    visit(Spot{Type::marker, marker.at, std::nullopt, marker.name.view()});
  }
  for (const Key& key : layout.keys) visit(Spot{Type::key, key.at, key.kind});
  for (const Lock& lock : layout.locks) visit(Spot{Type::lock, lock.at, lock.kind, {}, lock.group});
  for (const Shortcut& it : layout.shortcuts)
    visit(Spot{Type::shortcut, it.at, std::nullopt, {}, it.group, it.opens_from});
  if (layout.entrance) visit(Spot{Type::entrance, *layout.entrance});
  if (layout.exit) visit(Spot{Type::exit, *layout.exit});
  visit(Spot{Type::start, layout.start});
}

/// Raises Error for a layout that reaches off the grid, as another level's may.
inline void require_inside(const char* who, const Layout& layout, Size size) {
  if (const Problem problem = validate_rooms(who, layout, size)) fail(*problem);
  for (const Door& door : layout.doors) require_inside(who, door.at, size);
  for_each_spot(layout, [&](const Spot& spot) { require_inside(who, spot.at, size); });
}

constexpr std::string_view name_of(Orientation orientation) noexcept {
  return orientation == Orientation::horizontal ? "horizontal" : "vertical";
}

}  // namespace delvekit::detail
