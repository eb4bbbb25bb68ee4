// Where an object of a Tiled map lies, in tiles.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include <delvekit/core/geometry.hpp>

#include "document.hpp"

namespace cli {

using Pair = std::array<double, 2>;

class Outline {
 public:
  /// `shift` is in pixels, as is the size of a `tile`. `alignment` is that of the tileset, if the
  /// object shows a tile.
  Outline(const Element& object, Pair shift, Pair tile, std::string_view alignment, bool isometric);

  /// The tile under its middle.
  [[nodiscard]] delvekit::Point middle() const;
  /// The part of the map that it may cover.
  [[nodiscard]] delvekit::Rect box(delvekit::Size map) const;
  /// Whether it covers the tile's centre. What is too small for any covers its `middle`.
  [[nodiscard]] bool covers(delvekit::Point p) const;
  /// How many steps `covers` takes.
  [[nodiscard]] std::size_t corners() const { return corners_.size(); }

 private:
  std::vector<Pair> corners_;
  Pair least_{};
  Pair most_{};
};

}  // namespace cli
