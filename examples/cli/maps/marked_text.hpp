// A level as text that shows its spots, with the legend by which it is read back.
//
//     #########
//     #@.a.A,>#       @ = start
//     #########       A = lock 0 on door      (these lines come under the map)
#pragma once

#include <string>
#include <vector>

#include <studio/level.hpp>

namespace cli {

/// The path is drawn with `*`, under the spots. A marker whose name is not one word is left out.
std::string to_marked_text(const studio::Level& level, const std::vector<delvekit::Point>& path);

}  // namespace cli
