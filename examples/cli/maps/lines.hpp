// The readers of maps that are lines of text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <delvekit/io/text.hpp>

#include "readers.hpp"

namespace cli {

/// With its spaces, and its number in the file.
using Line = dk::detail::TextRows::Row;
using Lines = std::vector<Line>;

/// Those that are not empty.
Lines lines_of(std::string_view text);

/// "line 3".
inline std::string place_of(const Line& line) { return "line " + std::to_string(line.line); }

/// The meaning that a character has in any text or CSV file, beyond the kinds of tile.
std::optional<Meaning> usual_meaning(std::string_view character, Use use);

Sketch read_text(Lines lines, const Reading& reading);
Sketch read_moving_ai(Lines lines, const Reading& reading);
Sketch read_csv(Lines lines, const Reading& reading);

/// Whether text that is not named as CSV is made of cells and separators all the same.
bool looks_like_csv(std::string_view text, const Symbols& legend);

/// A maze of posts and lines, redrawn with a character for each post, wall and cell. Its walls are
/// `wall`, its gaps are spaces, and each row keeps its line's number. Nothing if it is no such
/// maze.
///
///     +---+---+        #####
///     | @     |   ->   #@  #
///     +---+---+        #####
std::optional<std::string> thicken_walls(const Lines& lines, char wall);

}  // namespace cli
