// A map as its file draws it. Every reader fills one in, and it becomes a level or a prefab.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <studio/level.hpp>

#include "meaning.hpp"

namespace cli {

/// The most tiles, or pixels, that a file may unpack to: 8192x8192.
inline constexpr std::int64_t most_cells = std::int64_t{1} << 26;
/// The most spots, or elements of a Tiled file.
inline constexpr std::size_t most_things = std::size_t{1} << 22;

/// Refuses a size that is empty or past `most_cells`.
dk::Size limited_size(std::int64_t width, std::int64_t height, std::string_view unit = "tiles");

class Sketch {
 public:
  /// All of it is `outside`.
  explicit Sketch(dk::Size size);
  explicit Sketch(dk::Grid tiles) : tiles_(std::move(tiles)) {}

  [[nodiscard]] const dk::Grid& tiles() const { return tiles_; }
  /// A tile, or `outside`.
  dk::Tile& operator[](dk::Point p) { return tiles_.tile_memory().row(p.y)[p.x]; }
  void put(dk::Point p, const Meaning& meaning);

  /// Remarks on what is outside, which `word` stands for in --legend. If nothing else is open, it
  /// was probably meant to be, and the map is refused.
  void account_for_outside(std::string_view word);

  [[nodiscard]] std::optional<dk::Point> start() const;

  /// It has a layout if there are spots or rooms.
  studio::Level to_level() &&;
  /// As `dk::Prefab` reads it. A marker whose name is one character becomes that glyph.
  std::string to_prefab();

  /// Only its rooms are set.
  dk::Layout layout;
  std::vector<studio::Note> notes;
  /// What the reader took for granted, which the user is told.
  std::vector<std::string> remarks;

 private:
  void add_spots();

  dk::Grid tiles_;
  std::vector<std::pair<dk::Point, Spot>> spots_;
  std::vector<std::pair<dk::Point, std::string>> glyphs_;
};

}  // namespace cli
