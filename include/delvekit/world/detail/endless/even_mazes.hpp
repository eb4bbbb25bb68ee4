// The mazes whose worlds can be planned without a sample, which would cost as much as a chunk.
//
// They are perfect, and have their true texture from two tiles inside the border. A sample would
// show just that, at every chunk size, so a world is the same whether or not its generator is
// known.
#pragma once

#include <concepts>

namespace delvekit {

struct AldousBroder;
struct Backtracker;
struct Kruskal;
struct Prim;
struct Schmidt;
struct Wilson;

namespace detail {

template <class A, class... Listed>
concept OneOf = (std::same_as<A, Listed> || ...);

/// Any option that is set needs the sample.
template <class A>
bool is_even_maze([[maybe_unused]] const A& generator) noexcept {
  if constexpr (OneOf<A, AldousBroder, Backtracker, Kruskal, Prim, Schmidt, Wilson>) {
    if constexpr (requires { generator.straightness; }) {
      if (generator.straightness != 0) return false;
    }
    if constexpr (requires { generator.start; }) {
      if (generator.start) return false;
    }
    return !generator.openings.cut && !generator.openings.entrance && !generator.openings.exit;
  } else {
    return false;
  }
}

}  // namespace detail

}  // namespace delvekit
