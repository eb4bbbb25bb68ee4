// Generators and passes with random options, each behind one type so that cases compile once.
#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include <delvekit/any.hpp>
#include <delvekit/catalog/about.hpp>

#include "dice.hpp"
#include "support/oracle.hpp"

namespace soak {

struct Generator : dk::AnyGenerator {
  /// Whether its levels have every cell and no loop.
  bool perfect = false;
};

using Pass = dk::AnyPass;

/// Any generator or pass of the catalog, with options that mostly suit this size.
Generator draw_generator(Dice& dice, dk::Size size);
Pass draw_pass(Dice& dice, dk::Size size);

inline std::string text_of(dk::Point p) { return test::text_of(p); }
template <class T>
std::string text_of(T value) {
  if constexpr (std::is_same_v<T, double>) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.17g", value);
    return digits.data();
  } else {
    return std::to_string(static_cast<int>(value));
  }
}
template <class T>
std::string text_of(std::optional<T> value) {
  return value ? text_of(*value) : "not set";
}

template <class T>
T draw_value(Dice& dice, dk::Size size, const dk::OptionInfo& info, bool awkward) {
  if constexpr (std::is_same_v<T, bool>) {
    return dice.one_in(2);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(dice.between(0, static_cast<int>(info.choices.size()) - !awkward));
  } else if constexpr (std::is_same_v<T, double>) {
    if (awkward) return dice.awkward_fraction();
    return info.least + (info.most - info.least) * dice.between(0, 20) / 20.0;
  } else if constexpr (std::is_same_v<T, std::optional<dk::Point>>) {
    if (awkward) return dk::Point{dice.awkward_int(size), dice.awkward_int(size)};
    const dk::Point any = dice.point_in(size);
    const dk::Point cell{any.x | 1, any.y | 1};
    if (info.name == "start") return cell;
    return dice.pick(std::array<dk::Point, 4>{
        {{0, cell.y}, {size.width - 1, cell.y}, {cell.x, 0}, {cell.x, size.height - 1}}});
  } else {
    return awkward ? dice.awkward_int(size) : dice.between(info.least, info.most);
  }
}

/// A third of the time, several options are extreme together. A value that is refused is nearly
/// always drawn again, or few such mixes would ever run.
template <dk::Described A>
A draw_options(Dice& dice, dk::Size size) {
  dice.note(dk::About<A>::info.name);
  A options{};
  const bool wild = dice.one_in(3);
  const bool careless = dice.one_in(32);
  dk::About<A>::options(options, [&]<class T>(const dk::OptionInfo& info, T& member) {
    if (dice.one_in(2)) return;
    const T before = member;
    for (int tries = 0; tries < 3; ++tries) {
      member = draw_value<T>(dice, size, info, wild && !dice.one_in(3));
      if constexpr (requires { options.validate(size); }) {
        if (careless || !options.validate(size)) break;
      }
      member = before;
    }
    if (dice.is_logged()) dice.note("  ", info.name, " = ", text_of(member));
  });
  return options;
}

}  // namespace soak
