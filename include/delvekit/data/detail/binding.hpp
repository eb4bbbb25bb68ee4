// Binds the members that an `About` lists to a plan: describes them, and sets them from JSON that
// has been checked. This is all the code that is compiled for each algorithm.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include <delvekit/any.hpp>
#include <delvekit/data/option_spec.hpp>
#include <delvekit/io/property.hpp>
#include <delvekit/query/rule.hpp>

#include "node.hpp"

// NOLINTBEGIN(misc-no-recursion): a plan is at most `PlanLimits::max_depth` deep
namespace delvekit {

class Prefab;
class Registry;

namespace detail {

using Score = std::function<double(const Grid&, const Layout&)>;
struct MazeSpace;
using AnyTopology = std::shared_ptr<const MazeSpace>;
using MadeStep = std::variant<AnyGenerator, AnyPass, AnyTopology>;
using FarPoint = std::array<std::int64_t, 2>;

struct Seed {
  std::uint64_t value = 0;
};

/// A mask for a grid whose size is not known yet. With neither member it is no mask.
struct MaskShape {
  bool is_ellipse = false;
  std::optional<Grid> drawing{};
};

/// What the steps of one plan are made with.
struct Builder {
  const Registry& registry;
  /// Whether the plan is a stack of floors.
  bool has_floors = false;
};

/// A member of any type that is not made of others.
using Leaf = std::variant<bool*, int*, double*, Point*, Size*, Rect*, FarPoint*, Seed*, Name*,
                          char*, std::string*, Text*, Tile*, TileRule*, Grid*, MaskShape*, Prefab*,
                          Score*, AnyGenerator*, AnyPass*, AnyTopology*>;

OptionSpec spec_of_leaf(const OptionInfo& info, Leaf member);
void assign_leaf(Leaf member, const Node& node, Builder& builder);
/// Where the node's text is among `info.choices`.
std::size_t index_of_choice(const OptionInfo& info, const Node& node);

template <class T>
concept IsLeaf = std::is_constructible_v<Leaf, std::in_place_type_t<T*>>;
template <class T>
concept IsOptional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept IsSequence = requires(T& list) { list.emplace_back(); };

template <class A>
void for_each_option(A& algorithm, auto visit) {
  About<A>::options(algorithm, visit);
  if constexpr (requires { About<A>::more_options(algorithm, visit); }) {
    About<A>::more_options(algorithm, visit);
  }
}

template <class A>
std::vector<OptionSpec> specs_of(A& defaults);
template <class A>
void assign_members(A& algorithm, const Node& node, Builder& builder);

template <class T>
OptionSpec spec_of(const OptionInfo& info, T& member) {
  if constexpr (IsLeaf<T>) {
    return spec_of_leaf(info, &member);
  } else if constexpr (std::is_enum_v<T>) {
    const auto index = static_cast<std::size_t>(member);
    if (index >= info.choices.size()) fail("the choices of ", info.name, " lack its default");
    return {info, OptionKind::choice, false, false, JsonValue::of_text(info.choices[index])};
  } else if constexpr (IsOptional<T> || IsSequence<T>) {
    typename T::value_type item{};
    if constexpr (IsOptional<T>) item = member.value_or(item);
    OptionSpec spec = spec_of(info, item);
    (IsOptional<T> ? spec.is_optional : spec.is_list) = true;
    if constexpr (IsOptional<T>) {
      if (member) return spec;
    }
    spec.usual = {};
    return spec;
  } else {
    static_assert(
        requires { sizeof(About<T>); },
        "a plan cannot hold an option of this type; docs/plans.md lists those that it can");
    return {.info = info, .kind = OptionKind::record, .members = specs_of(member)};
  }
}

template <class T>
void assign(const OptionInfo& info, T& member, const Node& node, Builder& builder) {
  if constexpr (IsLeaf<T>) {
    assign_leaf(&member, node, builder);
  } else if constexpr (std::is_enum_v<T>) {
    member = static_cast<T>(index_of_choice(info, node));
  } else if constexpr (IsOptional<T>) {
    member = typename T::value_type{};
    node->text == "auto" ? member.reset() : assign(info, *member, node, builder);
  } else if constexpr (IsSequence<T>) {
    member.clear();
    node.items([&](const Node& item) { assign(info, member.emplace_back(), item, builder); });
  } else {
    assign_members(member, node, builder);
  }
}

template <class A>
std::vector<OptionSpec> specs_of(A& defaults) {
  std::vector<OptionSpec> all;
  for_each_option(defaults, [&](const OptionInfo& info, auto& member) {
    all.push_back(spec_of(info, member));
  });
  return all;
}

template <class A>
void assign_members(A& algorithm, const Node& node, Builder& builder) {
  for_each_option(algorithm, [&](const OptionInfo& info, auto& member) {
    const JsonValue& given = (*node)[info.name];
    if (given && !node.failed()) assign(info, member, node.member(info.name, given), builder);
  });
}

}  // namespace detail
}  // namespace delvekit
// NOLINTEND(misc-no-recursion)
