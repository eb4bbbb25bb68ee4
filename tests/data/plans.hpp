// What the tests of plans share.
#pragma once

#include <fstream>
#include <iterator>
#include <string>

#include <delvekit/data/registry.hpp>

#include "support/testing.hpp"

namespace test {

/// JSON in which ' stands for ".
inline std::string json_of(std::string text) {
  std::replace(text.begin(), text.end(), '\'', '"');
  return text;
}

inline dk::Plan plan_of(const std::string& text, const dk::PlanOptions& options = {}) {
  return dk::Plan::from_json(json_of(text), options).value();
}

/// A file of the checkout.
inline std::string source_file(const std::string& path) {
  std::ifstream file(DELVEKIT_SOURCE "/" + path);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// A game's own generator: one hall in the middle.
struct Hall {
  int side = 3;

  void carve(dk::Canvas& canvas) const {
    const dk::Point middle = canvas.layout().start = canvas.interior().center();
    canvas.fill({middle.x - side / 2, middle.y - side / 2, side, side}, dk::Tile::floor);
  }
};

}  // namespace test

template <>
struct dk::About<test::Hall> {
  static constexpr AlgorithmInfo info{"Hall", Family::dungeon, "One hall."};

  static void options(test::Hall& hall, auto&& visit) {
    visit(OptionInfo{"side", "In tiles", 1, 9}, hall.side);
  }
};
