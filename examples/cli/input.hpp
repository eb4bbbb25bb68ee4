// Where a level comes from: a plan to generate it by, or a file.
#pragma once

#include <studio/making.hpp>

#include "arguments.hpp"
#include "map_files.hpp"

namespace cli {

/// The seed that was given, or else a new one, which it reports on standard error.
std::uint64_t seed_of(const Arguments& arguments);

/// A plan that is valid at its own size.
delvekit::Plan plan_of(const Arguments& arguments);

/// The plan of the passes and locks that were given, if any were.
std::optional<delvekit::Plan> changes_of(const Arguments& arguments);

/// The floors of the plan that were asked for: the one of --floor, or all. One level is floor 0.
std::vector<int> floors_of(const Arguments& arguments, const delvekit::Plan& plan);

}  // namespace cli
