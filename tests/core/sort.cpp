#include <algorithm>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <delvekit/core/detail/sort.hpp>
#include <delvekit/core/random.hpp>

TEST_CASE("sort_by equals a stable sort") {
  struct Item {
    std::uint64_t key;
    int place;
    bool operator==(const Item&) const = default;
  };
  delvekit::Rng rng(1);
  for (int bits = 1; bits <= 64; ++bits) {
    delvekit::detail::Buffer<Item> items;
    for (int place = 0; place < 5 * (bits % 60); ++place) {
      items.push_back({rng() >> (64 - bits), place});
    }
    std::vector<Item> expected(items.begin(), items.end());
    std::stable_sort(expected.begin(), expected.end(),
                     [](Item a, Item b) { return a.key < b.key; });
    delvekit::detail::sort_by(items, [](Item item) { return item.key; });
    REQUIRE(std::equal(items.begin(), items.end(), expected.begin(), expected.end()));
  }
}
