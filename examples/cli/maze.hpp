// Mazes on a topology, and puzzles of a chosen length.
#pragma once

#include <delvekit/data/plan.hpp>

#include "arguments.hpp"

namespace cli {

/// The plan with its generator and passes inside a puzzle, if --puzzle asks for one.
delvekit::Plan with_puzzle(delvekit::Plan plan, const Arguments& arguments);

/// Carves the maze of a plan that has a topology, and writes it where the arguments say.
void generate_maze(const delvekit::Plan& plan, const Arguments& arguments);

}  // namespace cli
