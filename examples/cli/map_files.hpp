// Maps, masks and prefabs from files of any kind. A refusal names the file, and whatever a reader
// took for granted is told on standard error.
#pragma once

#include "arguments.hpp"
#include "maps/readers.hpp"
#include "output.hpp"

namespace cli {

/// A file that a plan names, as the text that its loader must give.
std::string load_map(const Arguments& arguments, const fs::path& path, Use use);

/// The map that was named, or the one on standard input.
studio::Level map_of(const Arguments& arguments);

/// The same, but its file may be among the outputs if they would keep all that is in it.
studio::Level map_to_convert(const Arguments& arguments, const Output& output);

}  // namespace cli
