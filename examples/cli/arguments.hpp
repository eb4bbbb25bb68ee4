// What the user asked for, from the command line and the config file together.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <delvekit/data/json_value.hpp>
#include <studio/values.hpp>

#include "files.hpp"

namespace cli {

struct Setting {
  std::string name;
  /// As they would be typed.
  std::vector<std::string> values;
};

struct Arguments {
  /// The command's own settings, by their long names.
  std::vector<Setting> settings;
  /// Those that belong to a plan, and the options of its generator, as `dk::Plan` reads them.
  delvekit::JsonValue plan = delvekit::JsonValue::of_object();

  /// Every value of a setting, in order.
  [[nodiscard]] std::vector<studio::Typed> all(std::string_view name) const {
    std::vector<studio::Typed> found;
    for (const Setting& setting : settings) {
      if (setting.name != name) continue;
      for (const std::string& value : setting.values) found.push_back({setting.name, value});
    }
    return found;
  }

  [[nodiscard]] std::optional<studio::Typed> get(std::string_view name) const {
    const std::vector<studio::Typed> found = all(name);
    if (found.empty()) return std::nullopt;
    return found.back();
  }

  /// The name must outlive the result.
  [[nodiscard]] studio::Typed get(std::string_view name, std::string_view usual) const {
    return get(name).value_or(studio::Typed{name, usual});
  }
};

// The commands. Each throws when it fails.

void generate(const Arguments& arguments);
void convert(const Arguments& arguments);
void solve(const Arguments& arguments);
void stats(const Arguments& arguments);
void list(const Arguments& arguments);
void schema(const Arguments& arguments);
void sheet(const Arguments& arguments);
void animate(const Arguments& arguments);
void compare(const Arguments& arguments);
void gallery(const Arguments& arguments);

}  // namespace cli
