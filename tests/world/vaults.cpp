// Prefabs as people draw them, pools of them, and what a level records of them.
#include <climits>
#include <map>

#include <delvekit/level_design.hpp>

#include "shaping.hpp"

namespace {
namespace vaults_test {

using dk::Tile;
using test::mentions;
using Shaped = dk::Shaped<dk::AnyGenerator>;

/// "/" starts a row. T is a marker on wall, o a pillar and m a marker by chance, and the W are a
/// bridge or water together.
dk::Result<dk::Prefab> parse(std::string rows, bool allow_sealed = false, dk::Name name = {}) {
  std::ranges::replace(rows, '/', '\n');
  return dk::Prefab::parse(rows, {.name = name,
                                  .glyphs = {{'B', "boss"},
                                             {'S', "start"},
                                             {'T', "torch", Tile::wall},
                                             {'o', {}, Tile::wall, 0.25},
                                             {'m', "rat", Tile::floor, 0.5},
                                             {'W', {}, Tile::bridge, 0.5, Tile::water, true}},
                                  .allow_sealed = allow_sealed});
}

dk::Prefab vault(const std::string& rows, dk::Name name = {}) {
  return parse(rows, false, name).value();
}

/// The tiles that it has, with a space for each that is no part of it.
std::string text_of(const dk::Prefab& prefab) {
  std::vector<dk::Mark> marks;
  for (const dk::Point p : test::points_of(dk::bounds_of(prefab.tiles()))) {
    if (!prefab.contains(p)) marks.push_back({p, " "});
  }
  for (const dk::Point p : prefab.spots()) marks.push_back({p, "?"});
  std::string text = dk::to_text(prefab.tiles(), {}, marks);
  text.pop_back();
  std::ranges::replace(text, '\n', '/');
  return text;
}

/// Where a point of the drawing lies, by what the site records.
dk::Point on_map(const dk::PrefabSite& site, dk::Size size, dk::Point p) {
  if (site.mirrored) p.x = size.width - 1 - p.x;
  for (int turn = 0; turn < site.turns; ++turn) {
    p = {size.height - 1 - p.y, p.x};
    size = {size.height, size.width};
  }
  return site.bounds.origin() + p;
}

/// The first promise that is broken, or the first tile that is not as it was drawn.
std::string broken_vaults(const dk::Grid& grid, const dk::Layout& level, const dk::Prefab& prefab) {
  for (const dk::PrefabSite& site : level.prefabs) {
    for (const dk::Point p : test::points_of(dk::bounds_of(prefab.tiles()))) {
      const Tile tile = grid.get(on_map(site, prefab.size(), p));
      const bool may_differ = (tile == Tile::door && std::ranges::count(prefab.spots(), p) == 1) ||
                              prefab.drawing().part(p) == dk::detail::Drawing::Part::by_chance;
      if (prefab.contains(p) && tile != prefab.tiles().get(p) && !may_differ)
        return "a vault has changed at " + test::text_of(p);
    }
  }
  return test::broken_promise(grid, level);
}

struct Level {
  explicit Level(const Shaped& options, std::uint64_t seed = 1, dk::Size size = {45, 31})
      : grid(size.width, size.height), layout(dk::generate(grid, dk::Rng(seed), options)) {}

  [[nodiscard]] const dk::Room& room_of(std::size_t site) const {
    return layout.rooms.at(static_cast<std::size_t>(layout.prefabs.at(site).room));
  }

  dk::Grid grid;
  dk::Layout layout;
};

constexpr const char* island = "###?###/#.....#/#.:::.#/#.:.:.#/#.:::.#/#.....#/#######";

const std::vector<std::pair<std::string, std::string>> drawn_and_read{
    {"...../.#.#./.....", "...../.#.#./....."},
    {"##?##/#...###/#.....#/#######", "##?##  /#...###/#.....#/#######"},
    {" ##?## /##...##/#.....#/##...##/ ##### ", " ##?## /##...##/#.....#/##...##/ ##### "},
    {"##++##/#....#/######", "##++##/#....#/######"},
    {"## ##/##+##/#...#/#####", "## ##/##+##/#...#/#####"},
    {"##?##/#...#/#.+.#/#...#/#####", "##?##/#...#/#...#/#...#/#####"},
    {"????\?/?...?/?????", "#???#/?...?/#???#"},
    // Spaces that it surrounds, doors in a row, floor that meets at a corner, and terrain.
    {"...../.###./.# #./.###.", "...../.###./.###./.###."},
    {"#+#/#+#/#.#/###", "#+#/#.#/#.#/###"},
    {"#?###/#.###/##..#/#####", "#?###/#..##/##..#/#####"},
    {"#?#####/#;~=^%#/#.....!/###!###/  #.#/  ###",
     "#?#####/#;~=^%#/#.....!/###!###/  #.#  /  ###  "},
    {"#?#?#/#.#.#/#####", "#?#?#/#.#.#/#####"},
    {"##/##", "##/##"},
};

TEST_CASE("A vault loads as it is drawn") {
  for (const auto& [drawn, read] : drawn_and_read) CHECK(text_of(vault(drawn)) == read);
  CHECK(text_of(vault("\xEF\xBB\xBF\r/\t #?#  \r//\t##.#\r/\t###")) == " #?#/##.#/### ");
  CHECK(mentions(parse(island, false, "moat").error().what(),
                 "Prefab moat: the floor at (3, 3) is sealed off"));
}

TEST_CASE("Glyphs and the legend beat the default characters") {
  const dk::Prefab prefab =
      dk::Prefab::from_text("~^?!", {{'~', "rug"}, {'!', "potion"}}, {.floor = ".^?"}).value();
  CHECK(text_of(prefab) == "....");
  CHECK(prefab.markers().size() == 2);
}

TEST_CASE("A vault stays as drawn with every generator, and after passes") {
  std::vector<dk::Prefab> prefabs{parse(island, true).value()};
  for (const auto& [drawn, read] : drawn_and_read) prefabs.push_back(vault(drawn));
  const std::vector<dk::AnyPass> passes{
      dk::Loops{}, dk::Widen{},   dk::Pillars{}, dk::Connect{},
      dk::Lakes{}, dk::Reshape{}, dk::Prune{},   dk::Locks{.count = 1, .allow_fewer = true}};
  std::uint64_t seed = 0;
  for (const test::NamedGenerator& generator : test::all_generators()) {
    for (const dk::Prefab& prefab : prefabs) {
      Level level({.generator = generator, .prefabs = {{prefab, 2}}}, ++seed, {37, 25});
      CAPTURE(generator.name, seed, level.grid);
      REQUIRE(broken_vaults(level.grid, level.layout, prefab).empty());
      dk::apply(level.grid, dk::Rng(seed), level.layout, passes[seed % passes.size()]);
      REQUIRE(test::broken_promise(level.grid, level.layout).empty());
    }
  }
}

TEST_CASE("Any drawing that loads can be placed, anywhere or at a point") {
  const std::vector<dk::AnyGenerator> generators{dk::Bsp{}, dk::Caves{}, dk::Backtracker{},
                                                 dk::RoomPacker{}, dk::Delve{}};
  constexpr std::string_view characters = "########.......   +?+?!~:oWT";
  dk::Rng rng(1);
  int pinned = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    std::string rows;
    for (int y = rng.between(1, 7); y > 0; --y, rows += '/') {
      for (int x = rng.between(4, 7); x > 0; --x) rows += characters[rng.below(characters.size())];
    }
    const dk::Result<dk::Prefab> prefab = parse(rows, seed % 2 == 0);
    if (!prefab) continue;
    Shaped options{.generator = generators[seed % 5], .prefabs = {{*prefab, 2, 2}}};
    Level level(options, seed, {31, 25});
    CAPTURE(rows, seed, level.grid);
    REQUIRE(broken_vaults(level.grid, level.layout, *prefab).empty());

    options.prefabs = {{.prefab = *prefab, .at = rng.point_in({0, 0, 3, 3})}};
    const dk::Result<dk::Layout> one = dk::try_generate(level.grid, rng, options);
    CAPTURE(*options.prefabs[0].at, level.grid);
    if (one) REQUIRE(broken_vaults(level.grid, *one, *prefab).empty());
    REQUIRE(static_cast<bool>(dk::try_generate(level.grid, rng, options)) ==
            static_cast<bool>(one));
    pinned += one ? 1 : 0;
  }
  CHECK(pinned > 60);
}

TEST_CASE("A vault's chambers are rooms, with their pillars and pools") {
  const dk::Prefab prefab = vault(" #+#######/#....#...#/#.#..+...#/#...~##+##/#######.##");
  const Level level({.generator = dk::Caves{},
                     .prefabs = {{.prefab = prefab, .at = dk::Point{10, 10}, .role = "crypt"}}});
  std::string rooms;
  for (const dk::Point p : test::points_of({10, 10, 10, 5}))
    rooms += static_cast<char>('0' + level.layout.room_at(p));
  std::ranges::replace(rooms, '/', '-');
  CHECK(rooms ==
        "----------"
        "-0000-111-"
        "-0000-111-"
        "-0000-----"
        "----------");
  CHECK(level.room_of(0).role == "crypt");
  CHECK(level.layout.neighbours(1) == dk::List<int>{0});
}

TEST_CASE("A cave with a vault is still dug as a cave") {
  const Shaped options{.generator = dk::Caves{}, .prefabs = {{vault("#?###/#.:.?/#...#/#####")}}};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    dk::Grid grid(61, 41);
    const dk::Floor floor = dk::Floors(seed, grid.size())
                                .generate(grid, 0, dk::Recipe{options, dk::Loops{.min_saving = 4}});
    CHECK(floor.layout.rooms.size() == 1);
    CHECK(test::count_tiles(grid, Tile::corridor) == 0);
  }
}

TEST_CASE("Sealed floor is counted, and is in no room") {
  Level level({.generator = dk::Backtracker{}, .prefabs = {{parse(island, true).value()}}});
  const dk::PrefabSite& site = level.layout.prefabs.at(0);
  CHECK(site.islands == 1);
  CHECK(dk::regions(level.grid).count() == 2);
  CHECK(level.layout.room_at(site.bounds.center()) == dk::no_room);
  level.grid.set(site.bounds.center() + dk::Point{1, 0}, Tile::bridge);
  dk::survey(level.grid, level.layout);
  CHECK(site.islands == 0);
}

TEST_CASE("Vaults with no door are in an endless world, which stays one region") {
  const Shaped options{.generator = dk::Caves{}, .prefabs = {{vault("B..../.#.#./....."), 3}}};
  const dk::Endless world(1, options, {.chunk_size = 32});
  CHECK(world.chunk_at(0, 0).layout.rooms.size() == 3);
  dk::Grid grid(150, 150);
  world.fill(grid, 0, 0);
  for (const dk::Region& region : dk::regions(grid))
    REQUIRE_FALSE(dk::bounds_of(grid).grown(-1).contains(region.bounds));
}

TEST_CASE("No way through a level needs a vault's secret door") {
  const dk::Prefab prefab = vault("##+##/#...#/##!##");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Level level({.generator = dk::Backtracker{}, .prefabs = {{prefab, 4}}}, seed);
    REQUIRE(test::count_tiles(level.grid, Tile::secret_door) == 4);
    REQUIRE(dk::regions(level.grid, dk::walkable - Tile::secret_door).count() == 1);
  }
}

TEST_CASE("Tiles and markers are there by chance") {
  const dk::Prefab prefab = vault("##T?###/#.....#/#oWWWm#/#.....#/#######");
  const dk::Point at{4, 4};
  int pillars = 0;
  int rats = 0;
  int bridges = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Level level({.generator = dk::Bsp{}, .prefabs = {{.prefab = prefab, .at = at}}}, seed,
                      {21, 17});
    REQUIRE(level.layout.marker("torch") == at + dk::Point{2, 0});
    REQUIRE(test::count_tiles(level.grid, Tile::water) % 3 == 0);
    pillars += level.grid.get(at + dk::Point{1, 2}) == Tile::wall ? 1 : 0;
    rats += level.layout.marker("rat") ? 1 : 0;
    bridges += level.grid.get(at + dk::Point{3, 2}) == Tile::bridge ? 1 : 0;
  }
  CHECK(std::abs(pillars - 100) < 30);
  CHECK(std::abs(rats - 200) < 35);
  CHECK(std::abs(bridges - 200) < 35);

  CHECK(
      mentions(parse("#?###/#.o.#/#####").error().what(), "(3, 1) is sealed off if every chance"));
  const auto error_for = [](const dk::Glyph& glyph) {
    return test::error_of([&] { return dk::Prefab::from_text(".x.", {glyph}).value(); });
  };
  CHECK(mentions(error_for({'x', {}, Tile::wall, 2}), "the glyph 'x': chance must be"));
  CHECK(mentions(error_for({'x', {}, Tile::door, 0.5}), "a door cannot be there by chance"));
  CHECK(mentions(error_for({'x', "down", Tile::floor, 0.5}), "cannot be there by chance"));
}

TEST_CASE("A marker on a solid tile is no trouble to locks or placement") {
  Level level({.generator = dk::Bsp{}, .prefabs = {{vault("#T?##/#T.B#/#...#/#####")}}});
  dk::apply<dk::Locks>(level.grid, dk::Rng(1), level.layout, {.count = 2, .guard = "boss"});
  CHECK(test::broken_promise(level.grid, level.layout).empty());
  CHECK(dk::check_locks(level.grid, level.layout));
  CHECK(dk::random_tiles(level.grid, dk::Rng(1), 5, {.solid = true, .layout = &level.layout})
            .size() == 5);
}

dk::PrefabPlan pool_of(int count) {
  return {.count = count,
          .pool = {{vault("#?#/#B#/###", "cell"), 3},
                   {vault("#?#/#.#/#.#/#B#/###", "shaft")},
                   {.prefab = vault("B..../.....", "yard"), .min_depth = 5, .max_depth = 6},
                   {vault("B", "never"), 0}}};
}

TEST_CASE("A pool goes by weight and depth, and the level records each choice") {
  const Shaped options{.generator = dk::Caves{}, .prefabs = {{vault("##", "rock")}, pool_of(4)}};
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Level level(options, seed);
    auto marker = level.layout.markers.begin();
    for (const dk::PrefabSite& site : level.layout.prefabs) {
      ++counts[site.name.c_str()];
      REQUIRE(site.plan == (site.name == "rock" ? 0 : 1));
      if (site.plan == 0) continue;
      const dk::Prefab& prefab =
          options.prefabs[1].pool[static_cast<std::size_t>(site.entry)].prefab;
      REQUIRE(prefab.name() == site.name);
      REQUIRE(marker->at == on_map(site, prefab.size(), prefab.markers()[0].at));
      REQUIRE(level.layout.room_at((marker++)->at) == site.room);
    }
  }
  CHECK(counts.size() == 3);
  CHECK(std::abs(counts["cell"] - 300) < 30);

  Shaped all{.generator = dk::Bsp{}, .prefabs = {pool_of(9)}};
  all.prefabs[0].unique = true;
  dk::Grid grid(45, 31);
  for (int depth = 4; depth < 8; ++depth) {
    const std::size_t expected = depth == 5 || depth == 6 ? 3 : 2;
    all.depth.reset();
    CHECK(dk::Floors(1, grid.size()).generate(grid, depth, all).layout.prefabs.size() == expected);
    all.depth = depth;
    std::set<int> entries;
    const Level level(all);
    for (const dk::PrefabSite& site : level.layout.prefabs) entries.insert(site.entry);
    CHECK(entries.size() == expected);
  }
}

TEST_CASE("Whether a pool fits does not depend on the seed") {
  dk::PrefabPlan pinned = pool_of(1);
  pinned.at = {2, 2};
  for (const int count : {8, 12, 20}) {
    const Shaped options{.generator = dk::Backtracker{}, .prefabs = {pool_of(count), pinned}};
    const std::string first = test::shapes::error_from(options, {21, 21}, 0);
    CHECK((count == 20 ? mentions(first, "a 5x3 pool cannot fit") : count == 12 || first.empty()));
    for (std::uint64_t seed = 1; seed < 30; ++seed)
      REQUIRE(test::shapes::error_from(options, {21, 21}, seed) == first);
  }
  const auto error_for = [](const dk::PrefabPlan& plan) {
    return test::shapes::error_from(Shaped{.generator = dk::Bsp{}, .prefabs = {plan}});
  };
  const dk::Prefab dot = vault(".");
  CHECK(mentions(error_for({.prefab = dot, .pool = {{dot}}}), "not both"));
  CHECK(mentions(error_for({.pool = {{dot, -1}}}), "weight is -1"));
  CHECK(mentions(error_for({.pool = {{dot, INT_MAX}, {dot}}}), "add up"));
  CHECK(mentions(error_for({.pool = {{dot, 1, 3, 2}}}), "max_depth is 2"));
  CHECK(mentions(error_for({.at = dk::Point{}, .pool = {{dot}}}), "cannot fit at (0, 0)"));
  CHECK(error_for({.pool = {{dot, 1, 3}}}).empty());
}

TEST_CASE("A boss's vault is far from the start, and a shop near it") {
  const dk::PrefabPlan lair{
      .prefab = vault("#???#/?.B.?/#???#"), .role = "boss", .placing = dk::Placing::far_from_start};
  const dk::PrefabPlan shop{.prefab = vault("#?#/#.#/###"), .placing = dk::Placing::near_start};
  const std::vector<dk::AnyGenerator> generators{dk::Bsp{}, dk::Caves{}, dk::Backtracker{},
                                                 dk::Delve{}};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Shaped options{.generator = generators[seed % 4], .prefabs = {lair, shop}};
    if (seed % 3 == 1) options.prefabs.push_back({vault("#?#/#S#/###")});
    Level level(options, seed, {61, 41});
    if (seed % 3 == 2)
      level.layout = dk::Floors(seed, {61, 41}).generate(level.grid, 0, options).layout;
    CAPTURE(seed, level.grid, level.layout.start);
    const dk::Point boss = *level.layout.marker("boss");
    REQUIRE(dk::manhattan(boss, level.layout.start) >= 45);
    REQUIRE(level.layout.rooms.at(static_cast<std::size_t>(level.layout.room_at(boss))).role ==
            "boss");
    const auto site = std::ranges::find(level.layout.prefabs, 1, &dk::PrefabSite::plan);
    REQUIRE(dk::manhattan(site->bounds.center(), level.layout.start) <= 30);
  }
  const test::shapes::Maze maze{.generator = {.openings = {.cut = true}}, .prefabs = {lair}};
  CHECK(mentions(test::shapes::error_from(maze), "that is the entrance"));
}

}  // namespace vaults_test
}  // namespace
