// What most test files need.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <delvekit/core/layout.hpp>
#include <delvekit/io/text.hpp>

#include "oracle.hpp"

namespace dk = delvekit;

namespace test {

/// A map in one line, where "/" starts a row.
inline dk::Grid map_of(std::string rows) {
  std::replace(rows.begin(), rows.end(), '/', '\n');
  return dk::from_text(rows).value();
}

inline std::vector<dk::Rect> bounds_of_rooms(const dk::Layout& level) {
  std::vector<dk::Rect> all(level.rooms.size());
  std::ranges::transform(level.rooms, all.begin(), &dk::Room::bounds);
  return all;
}

/// The message of the Error that `call` raises, or "no error".
template <class Call>
std::string error_of(Call call) {
  try {
    static_cast<void>(call());
  } catch (const dk::Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace test

template <>
struct Catch::StringMaker<dk::Point> {
  static std::string convert(dk::Point p) { return test::text_of(p); }
};

template <>
struct Catch::StringMaker<dk::Grid> {
  static std::string convert(const dk::Grid& grid) { return "\n" + dk::to_text(grid); }
};
