// Where a level comes from: a plan to generate it by, or a file.
#pragma once

#include <studio/plan.hpp>

#include "arguments.hpp"
#include "map_files.hpp"

namespace cli {

/// The seed that was given, or else a new one, which it reports on standard error.
std::uint64_t seed_of(const Arguments& arguments);

/// The passes that were given, and then the locks.
std::vector<studio::Step> passes_of(const Arguments& arguments);

/// A plan that is valid.
studio::Plan plan_of(const Arguments& arguments);

}  // namespace cli
