// One generator or pass of a plan, as the tools show it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <delvekit/data/option_spec.hpp>

#include "values.hpp"

namespace studio {

struct Option : dk::OptionSpec {
  /// Null if it is at its default.
  dk::JsonValue value{};

  /// Whether it is one flag, number, choice or point, as a slider or a word can give.
  [[nodiscard]] bool is_plain() const;
  /// The value as it is typed; "auto" for one that is not set.
  [[nodiscard]] std::string text() const;
  /// What may be typed, such as "3 to 12" or "x,y".
  [[nodiscard]] std::string typed_range() const;
};

class Step {
 public:
  /// From its part of `dk::Plan::to_value()`.
  explicit Step(const dk::JsonValue& json);

  /// From a name and any options, as in "bsp min-room=4" or "braid:share=0.5".
  static Step generator(std::string_view text);
  static Step pass(std::string_view text);

  [[nodiscard]] const dk::AlgorithmInfo& info() const { return info_; }
  [[nodiscard]] const std::vector<Option>& options() const { return options_; }
  [[nodiscard]] const dk::JsonValue& json() const { return json_; }

  /// Whether it is no design, and all the options that it was given are plain.
  [[nodiscard]] bool is_plain() const;
  /// The name and the options that differ from their defaults, as `generator` and `pass` read them.
  [[nodiscard]] std::string text() const;
  /// A plain step in C++, such as "dk::Bsp{.min_room = 4}".
  [[nodiscard]] std::string cpp() const;

 private:
  dk::JsonValue json_;
  dk::AlgorithmInfo info_;
  std::vector<Option> options_;
};

// The catalog, with default options.

std::vector<Step> steps_of(dk::Family family);
/// The mazes, then the dungeons: those that need no option.
std::vector<Step> generators();

/// What was typed for a step: JSON if it starts with a brace, and otherwise words.
dk::JsonValue json_of_typed(std::string_view text);

}  // namespace studio
