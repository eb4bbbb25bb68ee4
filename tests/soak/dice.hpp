// Where a case gets its choices: from its number in the soak, and from the input in a fuzzer.
#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <limits>
#include <ostream>
#include <span>

#include <delvekit/core/random.hpp>

namespace soak {

namespace dk = delvekit;

class Dice {
 public:
  /// Choices come from `script` while it lasts, and then from the seed. A `log` is told of each.
  explicit Dice(std::uint64_t seed, std::span<const std::uint8_t> script = {},
                std::ostream* log = nullptr)
      : rng_(seed), script_(script), log_(log) {}

  std::uint64_t bits(int bytes = 8) {
    if (script_.empty()) return rng_();
    std::uint64_t value = 0;
    for (; bytes > 0 && !script_.empty(); --bytes, script_ = script_.subspan(1)) {
      value = value << 8 | script_.front();
    }
    return value;
  }

  int between(int least, int most) {
    if (script_.empty()) return rng_.between(least, most);
    const auto choices = static_cast<std::uint64_t>(most - least) + 1;
    return least + static_cast<int>(bits(choices > 256 ? 2 : 1) % choices);
  }

  bool one_in(int count) { return between(1, count) == count; }

  template <class Items>
  const auto& pick(const Items& items) {
    return items[static_cast<std::size_t>(between(0, static_cast<int>(items.size()) - 1))];
  }

  dk::Point point_in(dk::Size size) {
    const int x = between(0, size.width > 0 ? size.width - 1 : 0);
    return {x, between(0, size.height > 0 ? size.height - 1 : 0)};
  }

  /// A number where arithmetic tends to go wrong: beside a side of the map, a power of two or the
  /// end of the range.
  int awkward_int(dk::Size size) {
    const int side = one_in(2) ? size.width : size.height;
    switch (between(0, 6)) {
      case 0:
        return side - between(0, 4);
      case 1:
        return side / 2 + between(-2, 1);
      case 2:
        return between(-1, 130);
      case 3:
        return INT_MAX - between(0, 2);
      case 4:
        return pick(std::array{INT_MIN, 1000, 46'341, INT_MAX / 3 + 1});
      case 5:
        return static_cast<int>(bits(4));
      default:
        break;
    }
    const int power = 1 << between(1, 30);
    return power + between(-1, 1);
  }

  double awkward_fraction() {
    return pick(std::array{0.0, -0.0, std::numeric_limits<double>::denorm_min(), 1e-9, 0.01, 0.8,
                           0.99, 1 - 0x1p-53, 1.0, 1 + 0x1p-52, 2.0, 1000.0, -1.0, 1e300});
  }

  [[nodiscard]] bool is_logged() const { return log_ != nullptr; }

  /// Writes a line at once, since the case may be about to crash.
  void note(const auto&... parts) {
    if (log_ != nullptr) (*log_ << ... << parts) << std::endl;
  }

 private:
  dk::Rng rng_;
  std::span<const std::uint8_t> script_;
  std::ostream* log_;
};

}  // namespace soak
