// A note that is stored with a level.
#pragma once

#include <delvekit/core/held.hpp>

namespace delvekit {

/// A note stored with an exported map, such as its seed.
struct Property {
  Text name;
  Text value;
};

}  // namespace delvekit
