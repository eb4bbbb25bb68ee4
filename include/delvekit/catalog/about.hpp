// How an algorithm and its options are described to tools: command lines, editors, tests, docs.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace delvekit {

/// The groups in which tools list algorithms. A `design` needs more than numbers: other generators,
/// or something drawn by hand.
enum class Family : std::uint8_t { maze, dungeon, pass, design, topology };

/// What a tool shows of an algorithm.
struct AlgorithmInfo {
  /// The C++ name, such as "RoomPacker".
  std::string_view name;
  Family family = Family::maze;
  /// What it makes, and what that is good for.
  std::string_view summary;
};

/// What a tool shows of an option, and which values it offers.
struct OptionInfo {
  /// The member's name; "openings.cut" for a member of a member.
  std::string_view name;
  std::string_view help;
  /// For a number: the least that can be valid, and the most that a slider need offer. If they are
  /// equal, it may be any number.
  int least = 0;
  int most = 1;
  /// For an enum: its type's name, and its enumerators' names in order.
  std::string_view enum_name{};
  std::span<const std::string_view> choices{};
  /// For a count of repeats: about how many plain runs of the algorithm each one costs, at most.
  double cost = 0;
};

/// Specialised for each algorithm, with
///
///     static constexpr AlgorithmInfo info;
///     static void options(A& algorithm, auto&& visit);   // visit(OptionInfo, member) for each
///
/// Members come in the order of their declaration, and each is a `bool`, `int`, `double`, enum,
/// `std::optional<int>` or `std::optional<Point>`. The defaults are those of `A{}`.
///
/// Names, lists and other generators go in `more_options`, which has the same form and which only
/// plans read; docs/plans.md lists the types. A struct in a list has an `About` with no `info`.
template <class A>
struct About;

/// An algorithm that has an `About`.
template <class A>
concept Described = requires { About<A>::info.name; };

/// A list of types, to be walked in order.
template <Described... Algorithms>
struct AlgorithmList {
  /// Calls `visit(A{})` for each.
  static constexpr void for_each(auto&& visit) { (visit(Algorithms{}), ...); }
};

}  // namespace delvekit
