// What a layout declares, what may change where, and algorithms that are chosen at run time.
#include <delvekit/io/json.hpp>
#include <delvekit/level_design.hpp>

#include "support/generators.hpp"
#include "support/heap.hpp"
#include "support/lair.hpp"
#include "support/promises.hpp"
#include "support/testing.hpp"

namespace declared {

using dk::LevelKind;

TEST_CASE("every generator declares what the tiles of its levels show") {
  for (const test::NamedGenerator& generator : test::catalog_generators()) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      dk::Grid grid(40 + static_cast<int>(seed), 30);
      dk::Layout level = dk::generate(grid, dk::Rng(seed), generator);
      const dk::Structure said = std::exchange(level.structure, {});
      REQUIRE(said == dk::structure_of(grid, level));
      REQUIRE(said.kind == (generator.perfect     ? LevelKind::maze
                            : level.rooms.empty() ? LevelKind::cave
                                                  : LevelKind::rooms));
    }
  }
}

TEST_CASE("passes and edits keep the structure true") {
  dk::Grid grid(41, 31);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto after = [&](const dk::AnyPass& pass) {
      const dk::Layout level = dk::generate(grid, dk::Rng(seed), dk::Recipe{dk::Kruskal{}, pass});
      REQUIRE(test::broken_promise(grid, level).empty());
      return level.structure;
    };
    CHECK(after(dk::Braid{}) ==
          dk::Structure{.kind = LevelKind::maze, .loops = true, .every_cell = true});
    CHECK(after(dk::Prune{}) == dk::Structure{.kind = LevelKind::maze});
    CHECK(after(dk::Widen{}).kind == LevelKind::cave);

    const dk::Layout level = dk::generate<dk::Kruskal>(grid, dk::Rng(seed));
    grid.fill({9, 9, 5, 5}, dk::Tile::floor);
    CHECK(dk::structure_of(grid, level).kind == LevelKind::cave);

    const dk::Layout wide = dk::generate(grid, dk::Rng(seed), dk::Scaled{dk::Kruskal{}, 3, 2});
    CHECK(wide.structure ==
          dk::Structure{.kind = LevelKind::maze, .passage = 3, .wall = 2, .every_cell = true});
    CHECK(dk::structure_of(grid, wide) == wide.structure);
  }
}

TEST_CASE("the uses of tiles are those of the layout") {
  dk::Grid grid(53, 31);
  const dk::Shaped<dk::AnyGenerator> shaped{
      .generator = dk::Bsp{}, .mask = dk::Mask::ellipse(grid.size()), .prefabs = {{test::lair()}}};
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    dk::Layout level = dk::generate(grid, dk::Rng(seed), dk::Recipe{shaped, dk::Locks{}});
    level.kept.push_back({40, 9, INT_MAX, 1});
    const dk::TileUses uses(grid, level);
    for (const dk::Point p : test::points_of(dk::bounds_of(grid))) {
      const auto any = [](const auto& items, auto test) {
        return std::ranges::any_of(items, test);
      };
      const auto here = [&](const auto& it) { return it.at == p; };
      const bool in_room = level.room_at(p) != dk::no_room;
      const bool point = p == level.start || any(level.locks, here) || any(level.keys, here) ||
                         any(level.markers, here);
      const bool frame =
          any(level.doors, [&](const dk::Door& it) { return dk::manhattan(it.at, p) <= 1; }) ||
          any(level.locks, [&](const dk::Lock& it) {
            return dk::Rect{it.at.x - 1, it.at.y - 1, 3, 3}.contains(p);
          });
      const bool border = !dk::bounds_of(grid).grown(-1).contains(p);
      REQUIRE(uses.is_fixed(p) == level.is_fixed(p));
      REQUIRE(uses.has(p, dk::Use::room) == in_room);
      REQUIRE(uses.has(p, dk::Use::room_wall) == any(level.rooms, [&](const dk::Room& it) {
                return it.bounds.grown(1).contains(p) && !in_room;
              }));
      REQUIRE(uses.has(p, dk::Use::point) == point);
      REQUIRE(uses.has(p, dk::Use::frame) == frame);
      REQUIRE(uses.may_change(p) == !(in_room || point || frame || border || level.is_fixed(p)));
    }
    CHECK(uses.at({-1, 0}) == dk::Use::outside);
  }
}

TEST_CASE("survey keeps the doors of a grid that cannot hold them") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    dk::Grid bytes(81, 51);
    dk::BitGrid bits(81, 51);
    dk::Layout expected = dk::generate<dk::Bsp>(bytes, dk::Rng(seed));
    dk::Layout level = dk::generate<dk::Bsp>(bits, dk::Rng(seed));
    const dk::Point shut = level.doors[3].at;
    bytes.set(shut, dk::Tile::wall);
    bits.set(shut, dk::Tile::wall);
    dk::survey(bytes, expected);
    dk::survey(bits, level);
    REQUIRE(level.doors.size() > 20);
    REQUIRE(level == expected);
  }
}

TEST_CASE("a tile of no kind is wall to every pass") {
  const std::vector<dk::AnyPass> passes{dk::Loops{}, dk::Braid{},  dk::Widen{}, dk::Thicken{},
                                        dk::Holes{}, dk::Narrow{}, dk::Locks{}};
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    for (const dk::AnyPass& pass : passes) {
      dk::Grid clean(61, 31);
      dk::Layout expected = seed % 2 == 0 ? dk::generate<dk::Bsp>(clean, dk::Rng(seed))
                                          : dk::generate<dk::Caves>(clean, dk::Rng(seed));
      dk::Layout level = expected;
      dk::Grid odd = clean;
      for (const dk::Point p : test::points_of(dk::bounds_of(odd))) {
        if (odd.get(p) == dk::Tile::wall) odd.set(p, dk::Tile{200});
      }
      dk::apply(clean, dk::Rng(seed), expected, pass);
      dk::apply(odd, dk::Rng(seed), level, pass);
      REQUIRE(dk::to_text(odd) == dk::to_text(clean));
      REQUIRE(level == expected);
    }
  }
}

TEST_CASE("algorithms that are chosen at run time give the typed ones' levels and replays") {
  const dk::Recipe typed{dk::Bsp{}, dk::Loops{}, dk::Holes{}};
  const dk::Recipe erased{dk::AnyGenerator(dk::Bsp{}),
                          dk::AnyPass(dk::Loops{}).then(dk::AnyPass()).then(dk::Holes{})};
  dk::Grid expected(61, 31);
  dk::Grid grid(61, 31);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    REQUIRE(dk::generate(grid, dk::Rng(seed), erased) ==
            dk::generate(expected, dk::Rng(seed), typed));
    REQUIRE(grid == expected);
    REQUIRE(dk::watch(grid.size(), dk::Rng(seed), erased).steps() ==
            dk::watch(grid.size(), dk::Rng(seed), typed).steps());
  }
  CHECK(test::mentions(
      test::error_of([&] { return dk::generate(grid, dk::Rng(), dk::AnyGenerator()); }),
      "is empty"));
  CHECK(test::mentions(test::error_of([&] {
                         return dk::generate(grid, dk::Rng(),
                                             dk::AnyGenerator(dk::Bsp{.min_room = 0}));
                       }),
                       "min_room"));

  test::CountingArena arena;
  const std::size_t before = test::global_allocations();
  dk::generate(grid, dk::Rng(),
               dk::Recipe{dk::AnyGenerator(dk::Caves{}, arena), dk::AnyPass(dk::Locks{}, arena)},
               arena);
  CHECK(test::global_allocations() == before);
  CHECK(arena.live == 0);
}

TEST_CASE("JSON says what the tiles do not, and takes version 2 only for a wide small lock") {
  dk::Grid grid(61, 31);
  const auto json_of = [&](const dk::AnyGenerator& generator) {
    return dk::to_json(grid, dk::generate(grid, dk::Rng(1), generator));
  };
  CHECK(!test::mentions(json_of(dk::Wilson{}), "structure"));
  CHECK(!test::mentions(json_of(dk::Wilson{}), "prefabs"));
  CHECK(test::mentions(json_of(dk::Scaled{dk::Wilson{}}),
                       R"("structure": {"kind": "maze", "passage": 2, "wall": 1)"));
  CHECK(test::mentions(json_of(dk::Recipe{dk::Caves{}, dk::Locks{}}), "\"group\": 1"));
  CHECK(test::mentions(json_of(dk::Recipe{dk::Caves{}, dk::Locks{}}), "\"version\": 1"));
  CHECK(
      test::mentions(json_of(dk::Recipe{dk::Caves{}, dk::Locks{.keys = dk::Keys::interchangeable}}),
                     "\"version\": 2"));
}

TEST_CASE("a temporary result guards every list of a layout") {
  std::size_t lists = 0;
  dk::Layout layout;
  dk::detail::for_each_member(layout, [&]<class T>(const char* /*name*/, T& /*member*/) {
    lists += dk::detail::IsList<T> ? 1U : 0U;
  });
  CHECK(sizeof(dk::detail::Expiring<dk::Layout>) ==
        sizeof layout + lists * sizeof(dk::List<dk::Room>));
}

}  // namespace declared
