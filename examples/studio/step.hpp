// A generator or a pass that was chosen by name, with options that are set from text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <delvekit/any.hpp>
#include <delvekit/catalog/about.hpp>

#include "values.hpp"

namespace studio {

/// An enum's value, as its place in `OptionInfo::choices`.
struct Choice {
  std::size_t index = 0;

  friend bool operator==(Choice, Choice) = default;
};

using Value = std::variant<bool, int, double, Choice, std::optional<int>, std::optional<dk::Point>>;

struct Option {
  dk::OptionInfo info;
  Value value;
  /// The default.
  Value usual;

  /// The value as it is typed; "auto" for one that is not set.
  [[nodiscard]] std::string text() const;
  /// What may be typed, such as "3 to 12" or "x,y". A range's top is only what is usually useful.
  [[nodiscard]] std::string range() const;
};

using Options = std::vector<Option>;

class Step {
 public:
  /// Makes the algorithm's struct of options from the values.
  using Maker = std::variant<dk::AnyGenerator (*)(const Options&), dk::AnyPass (*)(const Options&)>;

  Step(dk::AlgorithmInfo info, Options options, Maker maker)
      : info_(info), options_(std::move(options)), maker_(maker) {}

  /// From a name and any options, as in "bsp min-room=4" or "braid:share=0.5".
  static Step generator(std::string_view text);
  static Step pass(std::string_view text);

  [[nodiscard]] const dk::AlgorithmInfo& info() const { return info_; }
  [[nodiscard]] const std::vector<Option>& options() const { return options_; }

  /// Refuses an unknown name or text of the wrong type. Ranges are left to the algorithm.
  void set(Typed option);

  /// The name and the options that differ from their defaults, as `generator` and `pass` read them.
  [[nodiscard]] std::string text() const;
  /// The same in C++, such as "dk::Bsp{.min_room = 4}".
  [[nodiscard]] std::string cpp() const;

  /// The algorithm with the options as they are now. Asking for the wrong one of the two throws.
  [[nodiscard]] dk::AnyGenerator as_generator() const { return std::get<0>(maker_)(options_); }
  [[nodiscard]] dk::AnyPass as_pass() const { return std::get<1>(maker_)(options_); }

 private:
  dk::AlgorithmInfo info_;
  Options options_;
  Maker maker_;
};

// The catalog, with default options.

std::vector<Step> mazes();
std::vector<Step> dungeons();
/// The mazes, then the dungeons.
std::vector<Step> generators();
std::vector<Step> passes();

}  // namespace studio
