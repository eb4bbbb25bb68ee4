// Floors with locks, masks, prefabs and wrappers.
#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace floors_combined {

using dk::AnyGenerator;

constexpr dk::Size size{61, 41};

double open_tiles(const dk::Grid& grid) { return test::count_tiles(grid); }

/// Places its locks itself, with no Recipe round them.
struct OwnLocks {
  dk::Locks locks;

  dk::Problem carve(dk::Canvas& canvas) const {
    dk::Bsp{}.carve(canvas);
    return locks.apply(canvas);
  }
};

/// Copies a finished level from a grid of its own, so that nothing of the floor reaches the locks.
struct Copied {
  AnyGenerator inner;

  dk::Problem carve(dk::Canvas& canvas) const {
    dk::Grid own(canvas.width(), canvas.height());
    dk::Result<dk::Layout> level = dk::try_generate(own, canvas.rng(), inner);
    if (!level) return level.error();
    for (const dk::Point p : test::points_of(dk::bounds_of(own))) canvas.set(p, own.get(p));
    canvas.layout() = *level;
    return std::nullopt;
  }
};

TEST_CASE("a floor can be won from its stairs, and not without keys, however it is wrapped") {
  const dk::Floors floors(7, size);
  dk::Grid grid(size.width, size.height);
  for (int number = 0; number < 40; ++number) {
    const dk::Locks to_stairs{.goal = floors.stairs_down(number)};
    const AnyGenerator rooms = dk::Recipe<AnyGenerator, dk::AnyPass>{dk::Bsp{}, dk::Locks{}};
    const auto locked = [](const AnyGenerator& first, const dk::AnyPass& locks) {
      return AnyGenerator(dk::Recipe{first, locks});
    };
    const std::vector<AnyGenerator> wrapped{
        locked(dk::Backtracker{.openings = {.cut = true}}, to_stairs),
        locked(dk::Caves{}, to_stairs),
        locked(dk::Bsp{}, dk::Locks{.count = 2, .allow_fewer = true, .goal = to_stairs.goal}),
        locked(dk::Shaped<AnyGenerator>{dk::Bsp{}, dk::Mask::ellipse(size)}, to_stairs),
        dk::BestOf{rooms, 3, open_tiles},
        dk::BestOf{locked(dk::Rogue{}, to_stairs), 3, open_tiles},
        test::Forwarded{rooms},
        OwnLocks{to_stairs},
        Copied{rooms},
        Copied{locked(dk::Prim{}, to_stairs)}};
    for (std::size_t i = 0; i < wrapped.size(); ++i) {
      CAPTURE(number, i);
      const dk::Floor floor = floors.generate(grid, number, wrapped[i]);
      REQUIRE(test::broken_promise(grid, floor.layout).empty());
      REQUIRE(floor.layout.start == floor.up);
      REQUIRE(!floor.layout.keys.empty());
      if (i != 3) REQUIRE(floor.up == floors.stairs_up(number));
      if (i != 4 && i != 6 && i != 8) REQUIRE(floor.layout.marker("goal") == floor.down);
    }
  }
}

TEST_CASE("locks that are applied to a finished floor start from its stairs") {
  dk::Grid grid(size.width, size.height);
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    dk::Floor floor =
        dk::Floors(seed, size).generate<dk::Wilson>(grid, 0, {.openings = {.cut = true}});
    REQUIRE(floor.layout.start == floor.layout.entrance);
    dk::apply<dk::Locks>(grid, dk::Rng(seed), floor.layout, {.goal = floor.down});
    REQUIRE(floor.layout.start == floor.up);
    REQUIRE(test::broken_promise(grid, floor.layout).empty());
  }
}

TEST_CASE("a recipe gives the same floor typed, erased, or behind a game's own wrapper") {
  const dk::Recipe typed{dk::Recipe{dk::Bsp{}, dk::Loops{}}, dk::Holes{}, dk::Locks{}};
  const AnyGenerator built = dk::Recipe{AnyGenerator(dk::Recipe{dk::Bsp{}, dk::Loops{}}),
                                        dk::AnyPass(dk::Holes{}).then(dk::Locks{})};
  dk::Grid expected(size.width, size.height);
  dk::Grid grid(size.width, size.height);
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const dk::Floors floors(seed, size);
    const dk::Floor floor = floors.generate(expected, 2, typed);
    for (const AnyGenerator& same :
         {AnyGenerator(typed), built, AnyGenerator(test::Forwarded{typed})}) {
      REQUIRE(floors.generate(grid, 2, same) == floor);
      REQUIRE(grid == expected);
    }
  }
}

TEST_CASE("stairs keep out of prefabs, and still line up, for every seed") {
  dk::Grid grid(31, 21);
  for (const int lairs : {1, 6}) {
    const AnyGenerator shaped =
        dk::Shaped<AnyGenerator>{.generator = dk::Bsp{}, .prefabs = {{test::lair(), lairs}}};
    for (std::uint64_t seed = 340; seed < 540; ++seed) {
      CAPTURE(lairs, seed);
      const dk::Floors floors(seed, grid.size());
      const dk::Floor floor = floors.generate(grid, 1, shaped);
      REQUIRE(test::broken_promise(grid, floor.layout).empty());
      REQUIRE(floor.up == floors.stairs_up(1));
      REQUIRE(floor.down == floors.stairs_down(1));
      REQUIRE(std::ssize(floor.layout.prefabs) == lairs);
      for (const dk::PrefabSite& lair : floor.layout.prefabs) {
        REQUIRE(lair.bounds.center() != floor.up);
        REQUIRE(!lair.bounds.contains(floor.up));
        REQUIRE(!lair.bounds.contains(floor.down));
      }
    }
  }
}

TEST_CASE("a level too crowded for its planned stairs moves them") {
  dk::Grid grid(27, 21);  // nine lairs fit in only one way
  const AnyGenerator shaped = dk::Shaped<AnyGenerator>{
      .generator = dk::Bsp{}, .prefabs = {{.prefab = test::lair(), .count = 9, .turns = 0}}};
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const dk::Floor floor = dk::Floors(seed, grid.size()).generate(grid, 0, shaped);
    REQUIRE(test::broken_promise(grid, floor.layout).empty());
    REQUIRE(floor.up != floor.down);
    for (const dk::Point stair : {floor.up, floor.down}) {
      REQUIRE(dk::is_walkable(grid.get(stair)));
      for (const dk::PrefabSite& lair : floor.layout.prefabs) REQUIRE(!lair.bounds.contains(stair));
    }
  }
}

TEST_CASE(
    "stairs keep inside a mask and off kept rock and pinned prefabs, and like floors line up") {
  dk::Grid grid(size.width, size.height);
  const dk::Mask mask = dk::Mask::ellipse(size);
  const dk::Rect rock{8, 12, 9, 12};
  const dk::Rect lair{44, 16, 7, 5};
  const dk::Keep keep(grid, [=](dk::Point p) { return rock.contains(p); });
  int moved = 0;
  for (const AnyGenerator& inner : std::vector<AnyGenerator>{dk::Bsp{}, dk::Caves{}, dk::Prim{}}) {
    const AnyGenerator shaped = dk::Shaped<AnyGenerator>{
        .generator = inner,
        .mask = mask,
        .keep = keep,
        .prefabs = {{.prefab = test::lair(), .at = lair.origin()}, {.prefab = test::lair()}}};
    const dk::Floors floors(5, size);
    std::optional<dk::Point> last_down;
    for (int number = 0; number < 30; ++number) {
      const dk::Floor floor = floors.generate(grid, number, shaped);
      REQUIRE(test::broken_promise(grid, floor.layout).empty());
      REQUIRE(floor.up == last_down.value_or(floor.up));
      last_down = floor.down;
      const auto is_free = [&](dk::Point p) {
        return mask.contains(p) && !rock.contains(p) && !lair.contains(p);
      };
      REQUIRE(is_free(floor.down));
      REQUIRE((floor.down == floors.stairs_down(number)) == is_free(floors.stairs_down(number)));
      moved += floor.down != floors.stairs_down(number) ? 1 : 0;
      const auto strays = [&](dk::Point p) {
        return dk::is_walkable(grid.get(p)) && (!mask.contains(p) || rock.contains(p));
      };
      REQUIRE(std::ranges::none_of(test::points_of(dk::bounds_of(grid)), strays));
    }
  }
  CHECK(moved > 10);
}

TEST_CASE("stairs make no loop in a wide maze") {
  dk::Grid grid(size.width, size.height);
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const dk::Floors floors(seed, size);
    const AnyGenerator wide = dk::Scaled<AnyGenerator>{
        dk::Kruskal{}, 2 + static_cast<int>(seed % 3), 1 + static_cast<int>(seed % 2)};
    const dk::Floor floor = floors.generate(grid, 0, wide);
    REQUIRE(test::broken_promise(grid, floor.layout).empty());
    REQUIRE(test::count_islands(grid) == 0);
    REQUIRE(floor.down == floors.stairs_down(0));
  }
}

}  // namespace floors_combined
