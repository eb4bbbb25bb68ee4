// The readers of map files, other than delvekit's JSON. Each takes a file's content, and throws a
// Refusal that names the place and the cure. None touches the disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sketch.hpp"
#include "symbols.hpp"

namespace cli {

enum class Use : std::uint8_t { map, mask, prefab };

struct Reading {
  Use use = Use::map;
  Symbols legend{};
  /// The pixels along a tile of a picture. If not set, they are counted.
  std::optional<int> scale{};
  /// Gives a tileset or a template, by its path from the map's folder.
  std::function<std::string(const std::filesystem::path&)> open{};
};

enum class MapFormat : std::uint8_t { text, csv, moving_ai, png, tiled, json };

/// From the content where that shows it, and otherwise from the extension, which has its dot.
MapFormat format_of(std::string_view content, std::string_view extension, const Symbols& legend);

/// Of any format but `json`.
Sketch read_sketch(std::string_view content, MapFormat format, const Reading& reading);

Sketch read_picture(std::string_view content, const Reading& reading);
Sketch read_tiled(std::string_view content, const Reading& reading);

}  // namespace cli
