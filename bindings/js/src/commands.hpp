// What JavaScript may ask. Each command reads its request and returns the text of its reply, leaves
// any other parts on the wire, and throws what is wrong.
#pragma once

#include <cstdint>
#include <string>

#include <delvekit/data/plan.hpp>

#include "wire.hpp"

namespace js {

using Command = std::string(const Json& request, Wire& wire);

/// The plans that have been read lie in numbered slots, which JavaScript shares out.
dk::Plan& plan_in(int slot);

// Of the plan in `request.slot`.
Command read_plan, window, watch, notes, cpp, maze;

// Of the level on the wire.
Command load, write, draw, marks, figures, solution, path, distances, sight;

Command catalog, tileset, seed;

}  // namespace js
