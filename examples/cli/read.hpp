// What the command reads: maps as text or JSON.
#pragma once

#include <string>
#include <vector>

#include <delvekit/io/legend.hpp>
#include <studio/level.hpp>

#include "files.hpp"

namespace cli {

/// A map in delvekit's JSON, of this version or any earlier one, or a text map in this legend.
studio::Level read_level(const fs::path& path, const delvekit::Legend& legend);

}  // namespace cli
