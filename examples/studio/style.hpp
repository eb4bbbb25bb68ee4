// How a level is shown, and its pictures and files.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <delvekit/io/tileset.hpp>

#include "level.hpp"

namespace studio {

enum class Coloring : std::uint8_t { tile, room, region, distance, order, role };

inline constexpr std::array<std::string_view, 6> coloring_names{"tile",     "room",  "region",
                                                                "distance", "order", "role"};

struct Style {
  /// Pixels a tile. If not set, 8, or less where a picture would be over 4096 pixels long.
  std::optional<int> scale{};
  dk::WallStyle walls = dk::WallStyle::block;
  dk::NamedPalette palette = dk::named_palettes.front();
  /// `order` needs a level that was made with its order.
  Coloring coloring = Coloring::tile;
  /// Whether pictures show the start, the exit, locks, keys and markers.
  bool spots = true;
  /// Whether they show the room graph, with roles and the order of play.
  bool graph = false;
  std::string title{};
  dk::Page page = dk::Page::none;
  /// The walk to show, if any.
  std::vector<dk::Point> path{};

  [[nodiscard]] int scale_for(dk::Size size) const;
  /// Sets "scale", "walls", "palette", "color-by", "spots", "graph", "title" or "page".
  void set(Typed setting);
};

/// The formats that are text. A picture file is made from `draw`.
enum class Format : std::uint8_t { txt, svg, tmx, tmj, json };

inline constexpr std::array<std::string_view, 5> format_names{"txt", "svg", "tmx", "tmj", "json"};

dk::Image draw(const Level& level, const Style& style);

/// The content of a file. In `txt` the path is drawn with `*`. The tileset is for `tmx` and `tmj`.
std::string write(const Level& level, const Style& style, Format format,
                  const dk::Tileset& tileset = {});

}  // namespace studio
