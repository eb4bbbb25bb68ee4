#include "outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "meaning.hpp"

namespace cli {
namespace {

int tile_of(double place) { return static_cast<int>(std::floor(std::clamp(place, -1e9, 1e9))); }

/// In pixels from the object's own place, before it is turned.
std::vector<Pair> corners_of(const Element& object) {
  std::vector<Pair> corners;
  for (const char* tag : {"polygon", "polyline"}) {
    for (const Element* point : object.all(tag))
      corners.push_back({point->number("x"), point->number("y")});
  }
  if (!corners.empty()) return corners;
  const double width = object.number("width");
  const double height = object.number("height");
  if (object.flag("ellipse")) {
    constexpr int sides = 64;
    for (int i = 0; i < sides; ++i) {
      const double angle = 2 * std::numbers::pi * i / sides;
      corners.push_back({width * (1 + std::cos(angle)) / 2, height * (1 + std::sin(angle)) / 2});
    }
    return corners;
  }
  return {{0, 0}, {width, 0}, {width, height}, {0, height}};
}

/// The same for an object that shows a tile. Unless its tileset says otherwise, it stands on its
/// place.
std::vector<Pair> corners_of_tile(const Element& object, std::string_view alignment, bool isometric,
                                  Pair tile) {
  if (alignment.empty() || alignment == "unspecified")
    alignment = isometric ? "bottom" : "bottomleft";
  const auto share = [&](std::string_view first, std::string_view last) {
    return alignment.find(first) != alignment.npos
               ? 0
               : (alignment.find(last) != alignment.npos ? 1 : 0.5);
  };
  const double across = share("left", "right");
  const double down = share("top", "bottom");
  if (isometric) {
    // From its place to the middle of the diamond at its foot. The screen's axes are the map's
    // diagonals.
    const double east = (0.5 - across) * object.number("width") / 2;
    const double south = (1 - down) * object.number("height") - tile[1] / 2;
    return {{south + east, south - east}};
  }
  std::vector<Pair> corners = corners_of(object);
  for (auto& [x, y] : corners) {
    x -= across * object.number("width");
    y -= down * object.number("height");
  }
  return corners;
}

}  // namespace

Outline::Outline(const Element& object, Pair shift, Pair tile, std::string_view alignment,
                 bool isometric)
    : corners_(object.text("gid").empty() ? corners_of(object)
                                          : corners_of_tile(object, alignment, isometric, tile)) {
  const double angle = object.number("rotation") * std::numbers::pi / 180;
  const Pair place{object.number("x") + shift[0], object.number("y") + shift[1]};
  for (Pair& corner : corners_) {
    const auto [x, y] = corner;
    corner = {(place[0] + x * std::cos(angle) - y * std::sin(angle)) / tile[0],
              (place[1] + x * std::sin(angle) + y * std::cos(angle)) / tile[1]};
  }
  least_ = most_ = corners_.front();
  for (const auto& [x, y] : corners_) {
    least_ = {std::min(least_[0], x), std::min(least_[1], y)};
    most_ = {std::max(most_[0], x), std::max(most_[1], y)};
  }
}

dk::Point Outline::middle() const {
  return {tile_of((least_[0] + most_[0]) / 2), tile_of((least_[1] + most_[1]) / 2)};
}

dk::Rect Outline::box(dk::Size map) const {
  const dk::Point first{tile_of(least_[0]), tile_of(least_[1])};
  return dk::Rect{first.x, first.y, tile_of(most_[0]) - first.x + 1,
                  tile_of(most_[1]) - first.y + 1}
      .intersection({0, 0, map.width, map.height});
}

bool Outline::covers(dk::Point p) const {
  if (most_[0] - least_[0] < 1 && most_[1] - least_[1] < 1) return p == middle();
  const double x = p.x + 0.5;
  const double y = p.y + 0.5;
  bool inside = false;
  Pair a = corners_.back();
  for (const Pair& b : corners_) {
    if ((a[1] > y) != (b[1] > y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

}  // namespace cli
