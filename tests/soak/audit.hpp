// What the soak asks of a level. Each function throws the first fault that it finds.
#pragma once

#include <stdexcept>
#include <string>

#include <delvekit/core/layout.hpp>

#include "designs.hpp"

namespace delvekit {
class Maze;
}

namespace soak {

inline void require(bool holds, const char* fault) {
  if (!holds) throw std::logic_error(fault);
}

/// The common promises, the play of its locks, and what the design says besides.
void audit_level(const dk::Grid& grid, const dk::Layout& level, const Design& design,
                 dk::Arena arena);
/// What a pass must leave of the level that it was given.
void audit_change(const dk::Grid& before, const dk::Layout& was, const dk::Grid& grid,
                  const dk::Layout& level);
void audit_stair(const dk::Grid& grid, const dk::Layout& level, std::string_view name,
                 dk::Point stair, std::optional<dk::Point> planned);
void audit_window(const dk::Grid& grid, const Design& design);
void audit_saving(const dk::Grid& grid, const dk::Layout& level);

void audit_maze(const dk::Maze& maze, bool is_braided);
void audit_exports(const dk::Maze& maze);

}  // namespace soak
