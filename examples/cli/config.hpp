// A config file, and how the command line overrides it.
#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"

namespace cli {

/// A plan, which may also hold the other settings of any command, so that one file serves several.
class Config {
 public:
  Config() = default;
  /// `settings` are the names that the commands have. Any other must be a generator's option.
  Config(const fs::path& path, const std::vector<std::string>& settings);

  /// Adds a setting with the values that were typed, or else with the file's, if there are any.
  void collect(const Setting& typed, bool repeats, Arguments& arguments) const;
  /// Adds the file's options for the generator.
  void add_options(Arguments& arguments) const;

 private:
  std::string name_;
  std::vector<delvekit::JsonValue> settings_;
  std::vector<delvekit::JsonValue> options_;
};

/// Sets an option of the generator, if it was typed.
void set_option(const Setting& typed, Arguments& arguments);

}  // namespace cli
