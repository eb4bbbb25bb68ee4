// Whole levels, as calls that name no type of the library. So one program can hold two releases.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

struct WholeLevel {
  std::string name;
  /// Returns a call that makes another level of this size each time.
  std::function<std::function<int()>(int width, int height)> prepare;
};

std::vector<WholeLevel> current_levels();
/// The same file, built with the headers in DELVEKIT_BASELINE.
std::vector<WholeLevel> baseline_levels();

}  // namespace bench
