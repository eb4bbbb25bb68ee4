// A prefab that many tests place.
#pragma once

#include <delvekit/world/prefab.hpp>

namespace test {

inline delvekit::Prefab lair(const char* marker = "boss") {
  constexpr const char* drawing = "###?###\n#.....#\n?..B..?\n#.....#\n###?###";
  return delvekit::Prefab::from_text(drawing, {{'B', marker}}).value();
}

}  // namespace test
