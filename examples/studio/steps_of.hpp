// Turns an algorithm of the catalog into a Step. This is the only code compiled for each of them.
#pragma once

#include <type_traits>
#include <vector>

#include "step.hpp"

namespace studio {

template <dk::Described A>
Options default_options() {
  Options options;
  A algorithm{};
  dk::About<A>::options(algorithm, [&]<class T>(dk::OptionInfo info, T member) {
    if constexpr (std::is_enum_v<T>) {
      const Choice choice{static_cast<std::size_t>(member)};
      options.push_back({info, choice, choice});
    } else {
      options.push_back({info, member, member});
    }
  });
  return options;
}

template <dk::Described A>
std::conditional_t<dk::Pass<A>, dk::AnyPass, dk::AnyGenerator> with_options(
    const Options& options) {
  A algorithm{};
  const Option* option = options.data();
  dk::About<A>::options(algorithm, [&]<class T>(dk::OptionInfo, T& member) {
    if constexpr (std::is_enum_v<T>) {
      member = static_cast<T>(std::get<Choice>(option++->value).index);
    } else {
      member = std::get<T>(option++->value);
    }
  });
  return algorithm;
}

template <class... Algorithms>
std::vector<Step> steps_of(dk::AlgorithmList<Algorithms...> /*list*/) {
  return {Step(dk::About<Algorithms>::info, default_options<Algorithms>(),
               &with_options<Algorithms>)...};
}

}  // namespace studio
