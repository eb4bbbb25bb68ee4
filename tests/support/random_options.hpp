// Random options for any described algorithm. Some mixes are invalid, which is a test too.
#pragma once

#include <optional>
#include <type_traits>

#include <delvekit/catalog/about.hpp>
#include <delvekit/core/random.hpp>

namespace test {

namespace dk = delvekit;

/// Each option keeps its default half the time.
template <dk::Described A>
A random_options(dk::Size size, dk::Rng& rng) {
  A options{};
  dk::About<A>::options(options, [&]<class T>(const dk::OptionInfo& info, T& member) {
    if (rng.chance(0.5)) return;
    if constexpr (std::is_same_v<T, bool>) {
      member = !member;
    } else if constexpr (std::is_enum_v<T>) {
      member = static_cast<T>(rng.below(info.choices.size()));
    } else if constexpr (std::is_same_v<T, double>) {
      member = info.least + (info.most - info.least) * rng.between(0, 8) / 8.0;
    } else if constexpr (std::is_same_v<T, std::optional<dk::Point>>) {
      // Few points suit such an option, so look for one that does.
      for (int tries = 0; tries < 50; ++tries) {
        member = rng.point_in({0, 0, size.width + 1, size.height + 1});
        if constexpr (requires { options.validate(size); }) {
          if (!options.validate(size)) return;
        }
      }
      member.reset();
    } else {
      member = rng.between(info.least, info.most);
    }
  });
  return options;
}

}  // namespace test
