// What the libFuzzer targets share. tests/fuzz/run builds and runs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include <delvekit/io/legend.hpp>

namespace fuzz {

namespace dk = delvekit;

inline void require(bool holds, const std::string& fault) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

/// Takes a legend off the front of the input: an entry for each kind or fewer, each between two
/// zero bytes.
inline dk::Legend take_legend(std::string_view& input) {
  dk::Legend legend;
  for (std::string_view* entry :
       {&legend.wall, &legend.floor, &legend.corridor, &legend.door, &legend.hole, &legend.water,
        &legend.shallows, &legend.lava, &legend.bridge, &legend.plants, &legend.secret_door}) {
    const std::size_t end = input.find('\0', 1);
    if (!input.starts_with('\0') || end == std::string_view::npos) break;
    *entry = input.substr(1, end - 1);
    input.remove_prefix(end + 1);
  }
  return legend;
}

}  // namespace fuzz
