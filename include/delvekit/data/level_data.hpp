// from_json loads a level that to_json saved, by this release or any earlier one.
//
//     dk::LevelData saved = dk::from_json(dk::to_json(grid, level)).value();
//     saved.grid == grid, and *saved.layout == level
//
// Time is linear in the text. These are declarations: link delvekit::data, or include
// implementation.hpp in one source file.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <delvekit/core/layout.hpp>
#include <delvekit/core/result.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/io/property.hpp>

namespace delvekit {

/// All that a level's file holds.
struct LevelData {
  Grid grid{};
  /// Tiles that were saved alone have none, nor has a window on an endless world.
  std::optional<Layout> layout{};
  /// In the order in which they were saved.
  std::vector<Property> properties{};

  /// The value of the property with this name.
  [[nodiscard]] std::optional<std::string> property(std::string_view name) const {
    for (const Property& found : properties) {
      if (std::string_view(found.name) == name) return std::string(found.value);
    }
    return std::nullopt;
  }
};

/// The options of `from_json`.
struct LoadOptions {
  /// Whether rooms, doors, locks and keys may lie on solid tiles, as they do in a level that the
  /// game changed and did not survey. They must still be on the grid.
  bool allow_edits = false;
  /// The longest text, and the most JSON values in it. A value takes about 100 bytes to read.
  std::size_t max_bytes = std::size_t{1} << 28;
  std::size_t max_values = std::size_t{1} << 23;
};

/// Every point of the layout is on the grid, and every index in its list. An error names its place,
/// as in "layout.rooms[2].width". Members that this release does not know are passed over.
Result<LevelData> from_json(std::string_view text, const LoadOptions& options = {});

}  // namespace delvekit
