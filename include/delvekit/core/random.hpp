// The engine, and the only ways in which the library turns its bits into choices.
// Stored seeds depend on every line here.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <type_traits>
#include <utility>

#include "detail/inline.hpp"
#include "geometry.hpp"

namespace delvekit {

/// `dk::Rng`, or any standard engine such as `std::mt19937`.
template <class E>
concept Engine = requires(E& engine) {
  { engine() } -> std::unsigned_integral;  // pass an engine that is not const, as in dk::Rng(seed)
};

namespace detail {

inline constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

}  // namespace detail

/// A new seed from a seed and a number, such as a floor's. Near inputs give unrelated seeds.
constexpr std::uint64_t mix_seed(std::uint64_t seed, std::uint64_t number) noexcept {
  // Output `number` of SplitMix64 (Steele, Lea and Flood) started at `seed`.
  std::uint64_t z = seed + (number + 1) * detail::golden_gamma;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

/// Blackman and Vigna's xoshiro256++, seeded through SplitMix64. It is a standard engine, and its
/// own `below`, `between`, `point_in`, `chance` and `shuffle` give the same results on every
/// platform.
class Rng {
 public:
  using result_type = std::uint64_t;

  /// The same as seed 0.
  constexpr Rng() noexcept : Rng(0) {}
  /// Any seed is as good as another.
  explicit constexpr Rng(std::uint64_t seed) noexcept
      : a_(mix_seed(seed, 0)),
        b_(mix_seed(seed, 1)),
        c_(mix_seed(seed, 2)),
        d_(mix_seed(seed, 3)) {}
  /// From a `std::seed_seq`.
  template <class Sequence>
    requires requires(Sequence& sequence, std::uint32_t* words) { sequence.generate(words, words); }
  explicit Rng(Sequence& sequence) {
    std::array<std::uint32_t, 2> words{};
    sequence.generate(words.data(), words.data() + words.size());
    *this = Rng(std::uint64_t{words[1]} << 32 | words[0]);
  }

  /// A new engine from exactly four draws of another, whatever their width.
  template <Engine E>
  static constexpr Rng seeded_from(E& engine) {
    std::uint64_t seed = 0;
    for (int i = 0; i < 4; ++i) seed = mix_seed(seed, engine());
    return Rng(seed);
  }

  /// Starts again, from whatever a constructor takes.
  template <class... Seed>
    requires(std::constructible_from<Rng, Seed...> && (!std::integral<std::decay_t<Seed>> && ...))
  constexpr void seed(Seed&&... from) {
    *this = Rng(std::forward<Seed>(from)...);
  }
  constexpr void seed(std::uint64_t from) noexcept { *this = Rng(from); }

  static constexpr result_type(min)() noexcept { return 0; }
  static constexpr result_type(max)() noexcept { return ~result_type{0}; }

  /// The next 64 bits.
  DELVEKIT_INLINE constexpr result_type operator()() noexcept {
    const std::uint64_t sum = a_ + d_;
    const std::uint64_t result = (sum << 23 | sum >> 41) + a_;
    const std::uint64_t shifted = b_ << 17;
    c_ ^= a_;
    d_ ^= b_;
    b_ ^= c_;
    a_ ^= d_;
    c_ ^= shifted;
    d_ = d_ << 45 | d_ >> 19;
    return result;
  }

  /// Skips this many draws.
  constexpr void discard(unsigned long long draws) noexcept {
    for (; draws != 0; --draws) (*this)();
  }

  /// One of 0 to `bound - 1`, with exactly equal odds (Lemire's method). `bound` is at least 1
  /// and fits 32 bits.
  template <std::integral Int>
  DELVEKIT_INLINE constexpr Int below(Int bound) noexcept {
    const auto range = static_cast<std::uint32_t>(bound);
    for (;;) {
      const std::uint64_t scaled = ((*this)() >> 32) * range;
      if (is_fair(scaled, range)) return static_cast<Int>(scaled >> 32);
    }
  }

  /// One of `least` to `most`, both included.
  constexpr int between(int least, int most) noexcept {
    const std::int64_t choices = std::int64_t{most} - least + 1;
    // All 2^32 ints are one more choice than `below` can count.
    if (choices > UINT32_MAX)
      return static_cast<int>(least + static_cast<std::int64_t>((*this)() >> 32));
    return static_cast<int>(least + below(choices));
  }

  /// A tile of a rectangle that is not empty. It takes both coordinates from one draw.
  DELVEKIT_INLINE constexpr Point point_in(Rect area) noexcept {
    const std::uint32_t width = clipped(area.x, area.width);
    const std::uint32_t height = clipped(area.y, area.height);
    for (;;) {
      const std::uint64_t bits = (*this)();
      const std::uint64_t x = (bits >> 32) * width;
      const std::uint64_t y = (bits & 0xFFFFFFFF) * height;
      if (is_fair(x, width) && is_fair(y, height)) {
        return {area.x + static_cast<int>(x >> 32), area.y + static_cast<int>(y >> 32)};
      }
    }
  }

  /// True with this probability. Both sides are exact in a double, so no rounding decides it.
  DELVEKIT_INLINE constexpr bool chance(double probability) noexcept {
    return static_cast<double>(static_cast<std::int64_t>((*this)() >> 32)) < probability * 0x1p32;
  }

  /// Fisher-Yates over anything with `size()` and `[]`.
  template <class Items>
    requires requires(Items& items) { items[items.size()]; }
  constexpr void shuffle(Items&& items) {
    for (auto left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  friend constexpr bool operator==(const Rng&, const Rng&) = default;

  /// Saves the state as four decimal numbers, whatever the stream's flags, width, fill and locale.
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      const Rng& rng) {
    std::array<Char, 4 * 21> text{};  // 20 digits and a space for each number
    std::size_t first = text.size();
    for (std::uint64_t word : {rng.d_, rng.c_, rng.b_, rng.a_}) {
      if (first != text.size()) text[--first] = out.widen(' ');
      do {
        text[--first] = out.widen(static_cast<char>('0' + word % 10));
        word /= 10;
      } while (word != 0);
    }
    out.width(0);
    return out.write(&text[first], static_cast<decltype(out.width())>(text.size() - first));
  }

  /// Restores a saved state; bad input leaves the engine as it was.
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      Rng& rng) {
    const auto flags = in.flags(in.dec | in.skipws);
    Rng read;
    in >> read.a_ >> read.b_ >> read.c_ >> read.d_;
    // From a state of all zeros, xoshiro gives zeros for ever.
    if ((read.a_ | read.b_ | read.c_ | read.d_) == 0) in.setstate(in.failbit);
    if (in) rng = read;
    in.flags(flags);
    return in;
  }

 private:
  /// How many of the `count` numbers from `first` on are ints.
  DELVEKIT_INLINE static constexpr std::uint32_t clipped(int first, int count) noexcept {
    const std::int64_t room = std::int64_t{INT32_MAX} + 1 - first;
    if (count > room) [[unlikely]]
      return static_cast<std::uint32_t>(room);
    return static_cast<std::uint32_t>(count);
  }

  /// False for the few products that would favour some results. It seldom needs the division.
  DELVEKIT_INLINE static constexpr bool is_fair(std::uint64_t scaled,
                                                std::uint32_t range) noexcept {
    const auto rest = static_cast<std::uint32_t>(scaled);
    if (rest >= range) [[likely]]
      return true;
    return rest >= (0U - range) % range;
  }

  std::uint64_t a_ = 0, b_ = 0, c_ = 0, d_ = 0;
};

}  // namespace delvekit
