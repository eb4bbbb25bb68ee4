// Config files.
#pragma once

#include <string>
#include <vector>

#include "files.hpp"

namespace cli {

/// A member of a config file, with its values as they would be typed.
struct Setting {
  std::string name;
  std::vector<std::string> values;
};

/// A JSON object, which may have comments. A member is text, a number, a flag or a list of them.
std::vector<Setting> read_config(const fs::path& path);

}  // namespace cli
