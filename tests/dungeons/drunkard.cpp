#include <delvekit/dungeons/drunkard.hpp>

#include "support/dungeon_looks.hpp"
#include "support/testing.hpp"

TEST_CASE("Drunkard opens the share that was asked for, all over the map") {
  dk::Rng rng(1);
  for (const dk::Size size : {dk::Size{15, 15}, {80, 25}, {120, 120}, {15, 1500}}) {
    dk::Grid grid(size.width, size.height);
    for (const double share : {0.4, 0.55, 0.8}) {
      for (const double straightness : {0.0, 0.7}) {
        const dk::Layout level = dk::generate<dk::Drunkard>(
            grid, rng, {.open_share = share, .straightness = straightness});
        CAPTURE(size.width, size.height, share, straightness);
        REQUIRE(test::broken_promise(grid, level).empty());
        CHECK(std::abs(test::open_share(grid) - share) < 0.01);
        CHECK(test::uses_whole_length(grid, 1 + std::max(size.width, size.height) / 20));
      }
    }
  }
}

TEST_CASE("Drunkard refuses to open nearly everything") {
  dk::Grid grid(40, 40);
  dk::Rng rng(1);
  CHECK(test::mentions(
      test::error_of([&] { return dk::generate<dk::Drunkard>(grid, rng, {.open_share = 0.9}); }),
      "open_share must be at most 0.8"));
}

TEST_CASE("a crooked walk takes single steps inside its area and arrives") {
  dk::Rng rng(1);
  for (unsigned lurches = 0; lurches <= 256; ++lurches) {
    const dk::Rect area{3, 4, rng.between(1, 30), rng.between(1, 30)};
    dk::Point last = rng.point_in(area);
    const dk::Point to = rng.point_in(area);
    dk::detail::crooked_walk(last, to, area, lurches, rng, [&](dk::Point p) {
      REQUIRE((area.contains(p) && dk::manhattan(last, p) <= 1));
      last = p;
    });
    REQUIRE(last == to);
  }
}
