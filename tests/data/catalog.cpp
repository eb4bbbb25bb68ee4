// Plans must give the lines of the seed catalog, which typed C++ printed. Each test follows the
// program of its name in tests/seeds/.
#include "seeds/catalog.hpp"

#include <iomanip>
#include <random>
#include <sstream>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/catalog/passes.hpp>
#include <delvekit/query/pacing.hpp>
#include <delvekit/world/floors.hpp>

#include "plans.hpp"
#include "seeds/subjects.hpp"

namespace {
namespace catalog_test {

using std::string;
using std::to_string;
using test::plan_of;

/// The line of this part that starts with the title must end with the hash.
void check_line(const string& part, const string& title, const seeds::Hash& hash) {
  const string lines = '\n' + test::source_file("tests/seeds/" + part + ".txt");
  const std::size_t first = lines.find('\n' + title);
  INFO(title);
  REQUIRE(first != string::npos);
  CHECK(std::stoull(lines.substr(lines.find('\n', first + 1) - 16, 16), nullptr, 16) == hash.value);
}

void check_level(const string& part, const string& title, const dk::Grid& grid,
                 const dk::Layout& level) {
  seeds::Hash hash;
  hash.add_level(grid, level);
  check_line(part, title, hash);
}

/// With every option that is set.
template <dk::Described A>
string step_of(A algorithm) {
  std::ostringstream json;
  json << std::setprecision(17) << std::boolalpha << "{'type': '" << dk::About<A>::info.name << "'";
  dk::About<A>::options(algorithm, [&]<class T>(const dk::OptionInfo& info, const T& value) {
    json << ", '" << info.name << "': ";
    if constexpr (std::is_enum_v<T>) {
      json << "'" << info.choices[static_cast<std::size_t>(value)] << "'";
    } else if constexpr (std::is_arithmetic_v<T>) {
      json << value;
    } else if constexpr (std::is_same_v<T, std::optional<int>>) {
      json << (value ? to_string(*value) : "null");
    } else {
      value ? json << '[' << value->x << ", " << value->y << ']' : json << "'auto'";
    }
  });
  return json.str() + '}';
}

string rows_of(const dk::Grid& grid) { return dk::JsonValue::of_text(dk::to_text(grid)).dump(); }

string recipe(const string& generator, const string& passes) {
  return "{'type': 'recipe', 'generator': " + generator + ", 'pass': [" + passes + "]}";
}

const string wide_maze = "{'type': 'scaled', 'generator': 'wilson'}";

TEST_CASE("plans give the catalog's generators at their defaults") {
  seeds::for_each_generator([](const string& name, const auto&, auto) {
    const dk::LevelData level = *plan_of("{'generator': '" + name + "', 'size': '61x21'}").make(1);
    check_level("generators", name + ", Rng(1)", level.grid, *level.layout);
    const dk::Plan plan = plan_of("'" + name + "'");
    std::mt19937 twister(1);
    dk::Grid large(800, 240);
    check_level("generators", name + ", mt19937(1)", large, dk::generate(large, twister, plan));
    dk::Grid strip(15, 1000);
    check_level("generators", name + ", a strip", strip, dk::generate(strip, twister, plan));
  });
}

using DrawStep = std::function<string(dk::Size, dk::Rng&)>;

template <class A>
DrawStep drawing(auto vary) {
  return [vary](dk::Size size, dk::Rng& rng) {
    A options;
    vary(options, seeds::Draw(size, rng));
    return step_of(options);
  };
}

void check_generator(const string& name, const DrawStep& draw) {
  dk::Rng rng(1);
  dk::Grid picture(61, 21);
  dk::generate(picture, rng, plan_of("'" + name + "'"));
  seeds::Hash hash;
  for (int round = 0; round < 100; ++round) {
    const dk::Point size = rng.point_in({3, 3, 90, 60});
    dk::Grid grid(size.x, size.y);
    const auto plan = dk::Plan::from_json(test::json_of(draw(grid.size(), rng)));
    if (!plan) continue;
    const dk::Plan again = dk::Plan::from_json(plan->to_json()).value();
    if (const auto level = dk::try_generate(grid, rng, again)) hash.add_level(grid, *level);
  }
  check_line("generators", name + ", 100 random", hash);
}

TEST_CASE("plans give the catalog's generators with random options, also when written out") {
  seeds::for_each_generator([]<class A>(const string& name, const A&, auto vary) {
    check_generator(name, drawing<A>(vary));
  });
}

void check_pass(const string& name, const DrawStep& draw) {
  const string scaled = "{'type': 'scaled', 'generator': 'backtracker', 'passage': ";
  const std::array levels{plan_of("'bsp'"), plan_of(scaled + "1}"), plan_of(scaled + "3}")};
  dk::Rng rng(1);
  seeds::Hash hash;
  for (std::size_t round = 0; round < 60; ++round) {
    const dk::Point size = rng.point_in({15, 15, round < 3 ? 400 : 80, round < 3 ? 300 : 50});
    dk::Grid grid(size.x, size.y);
    dk::Layout level = dk::generate(grid, rng, levels[round % 3]);
    for (int y = 0; y < grid.height(); ++y) {
      const dk::Point p{grid.width() / 4 * 2, y};
      if (p != level.start && level.room_at(p) == dk::no_room) grid.set(p, dk::Tile::wall);
    }
    const string pass = round >= 6 ? draw(grid.size(), rng) : "'" + name + "'";
    dk::apply(grid, rng, level, plan_of("{'pass': " + pass + "}").passes());
    hash.add_level(grid, level);
  }
  check_line("passes", name + ", 60 random", hash);
}

TEST_CASE("plans give the catalog's passes") {
  seeds::for_each_pass(
      []<class P>(const string& name, const P&, auto vary) { check_pass(name, drawing<P>(vary)); });
  const auto check_shown = [](const string& title, const string& json) {
    dk::Grid grid(61, 21);
    check_level("passes", title, grid, dk::generate(grid, dk::Rng(1), plan_of(json)));
  };
  check_shown("Bsp, Loops", "{'generator': 'bsp', 'pass': ['loops', 'widen', 'holes', 'pillars']}");
  check_shown("Backtracker, Prune", recipe("'backtracker'", "'prune', 'braid'"));
  check_shown("BestOf",
              "{'type': 'best_of', 'score': 'solution_length', "
              "'generator': {'type': 'scaled', 'generator': 'backtracker'}}");
}

TEST_CASE("plans give the catalog's locks") {
  const auto check_locks = [](const string& name, const string& generator) {
    const dk::Plan plan = plan_of(generator);
    dk::Rng rng(1);
    dk::Grid grid(61, 21);
    dk::Layout level = dk::generate(grid, rng, plan);
    dk::apply(grid, rng, level, plan_of("{'pass': 'locks allow-fewer'}").passes());
    seeds::Hash hash;
    for (int round = 0; round < 60; ++round) {
      const dk::Point size = rng.point_in({21, 21, 70, 40});
      grid = dk::Grid(size.x, size.y);
      level = dk::generate(grid, rng, plan);
      const string keys =
          std::array{"numbered", "interchangeable", "mixed"}[std::size_t(round % 3)];
      const string pass =
          "'locks allow-fewer count=" + to_string(round / 3) + " keys=" + keys + "'";
      dk::apply(grid, rng, level, plan_of("{'pass': " + pass + "}").passes());
      hash.add_level(grid, level);
      for (const dk::Point p : dk::pacing(grid, level).value().critical_path) hash.add(p.x, p.y);
    }
    check_line("locks", "Locks on " + name, hash);
  };
  check_locks("Bsp", "'bsp'");
  check_locks("Schmidt with openings", "{'type': 'schmidt', 'openings': {'cut': true}}");
  check_locks("narrowed Caves", recipe("'caves'", "'narrow'"));

  for (const string name : {"Bsp", "RoomsAndMazes", "Caves"}) {
    dk::Rng rng(1);
    dk::Grid grid(61, 31);
    seeds::Hash hash;
    for (int round = 0; round < 10; ++round) {
      const dk::Plan plan =
          plan_of("{'generator': '" + name + "', 'locks': 3, 'pass': 'wide_ways " +
                  "width=" + to_string(2 + round % 2) + "'}");
      hash.add_level(grid, dk::generate(grid, rng, plan));
    }
    check_line("locks", "WideWays and Locks on " + name, hash);
  }
}

TEST_CASE("plans give the catalog's masks, points and prefabs") {
  const auto check_shaped = [](const string& name, const string& generator) {
    const string shaped = "{'type': 'shaped', 'generator': " + generator;
    dk::Rng rng(1);
    dk::Grid grid(61, 21);
    check_level("shapes", name + " in an ellipse", grid,
                dk::generate(grid, rng, plan_of(shaped + ", 'mask': 'circle'}")));
    seeds::Hash hash;
    for (int round = 0; round < 50; ++round) {
      dk::generate(grid, rng, plan_of("'caves'"));
      const dk::Point open = rng.point_in({1, 1, 59, 19});
      const dk::Plan plan =
          plan_of(shaped + ", 'mask': " + (round % 2 == 0 ? rows_of(grid) : "null") +
                  ", 'open': [[" + to_string(open.x) + ',' + to_string(open.y) +
                  "]], 'prefabs': {'prefab': ['#?###', '#.:.?', '?...#', '#####'], 'count': " +
                  to_string(round % 5) + ", 'doors': " + to_string(1 + round % 3) + "}}");
      if (const auto level = dk::try_generate(grid, rng, plan)) hash.add_level(grid, *level);
    }
    check_line("shapes", name + ", 50 islands", hash);
  };
  check_shaped("Backtracker", "'backtracker'");
  check_shaped("Backtracker with openings", "'backtracker openings-cut'");
  check_shaped("Caves", "'caves'");
  check_shaped("RoomPacker", "'room_packer'");
  check_shaped("Patchwork of Caves and Bsp",
               "{'type': 'patchwork', 'inside': 'caves', 'outside': 'bsp', 'patch': ['" +
                   string(25, '.') + string(36, '#') + "']}");
  check_shaped("a pruned maze", recipe("'wilson'", "'prune'"));
  check_shaped("a wide maze", wide_maze);
}

TEST_CASE("plans give the catalog's vaults on floors") {
  const auto vault = [](const string& rows) {
    return "{'tiles': [" + rows +
           "], 'allow_sealed': true, 'glyphs': [{'character': '>', 'name': " +
           "'down'}, {'character': 'o', 'name': 'rubble', 'tile': 'wall', 'chance': 0.5}]}";
  };
  const string rest =
      "', 'floors': [{'size': '41x25'}, {'size': [50, 40]}, {}], 'prefab': [{'count': 2, 'pool': "
      "[" +
      ("{'prefab': " + vault("' ##?## ', '##o.o##', '+.....!', '+..o..#', '#######'")) +
      ", 'weight': 2}, {'prefab': " + vault("'.....', '.~~~.', '.~.~.', '.~~~.'") +
      ", 'min_depth': 1}]}, {'prefab': " + vault("'#???#', '?.>.?', '#???#'") +
      ", 'placing': 'far_from_start'}]}";
  for (const string name : {"Caves", "RoomPacker"}) {
    const dk::Plan plan = plan_of(string("{'generator': '").append(name).append(rest));
    seeds::Hash hash;
    dk::Rng rng(1);
    for (int number = -1; number < 9; ++number) {
      dk::Grid grid(plan.size(number).width, plan.size(number).height);
      hash.add_level(grid, dk::generate(grid, rng, plan));
      hash.add_level(grid, plan.stack(1).generate(grid, number, plan).layout);
    }
    check_line("shapes", name + ", vaults and floors", hash);
  }
}

TEST_CASE("plans give the catalog's Delve and terrain") {
  const auto check_sizes = [](const string& name, const string& json) {
    const dk::Plan plan = plan_of(json);
    dk::Rng rng(1);
    seeds::Hash hash;
    for (int round = 0; round < 20; ++round) {
      const dk::Point size = rng.point_in({15, 15, round == 0 ? 300 : 90, round == 0 ? 200 : 50});
      dk::Grid grid(size.x, size.y);
      const dk::Layout level = dk::generate(grid, rng, plan);
      hash.add_level(grid, level);
      for (const dk::Room& room : level.rooms) {
        for (const dk::Rect part : level.parts_of(room)) hash.add(part);
        for (const char letter : room.role.view()) hash.add(letter);
      }
    }
    check_line("delve", name + ", 20 random", hash);
  };
  check_sizes("Delve", "'delve'");
  for (int theme = 1; theme <= 5; ++theme) {
    check_sizes("Delve, theme " + to_string(theme),
                step_of(dk::Delve{3 * theme - 3, static_cast<dk::Theme>(theme)}));
  }
  check_sizes("Accretion", "'accretion'");
  check_sizes("Accretion, drawn",
              "{'type': 'accretion', 'secret_chance': 0.5, 'shapes': {'drawn': "
              "[{'tiles': ['...##', '.~...', '.....'], 'weight': 9}]}}");
  check_sizes("Reshape, Holes, Pillars, Roles",
              recipe("'bsp'", "'reshape', 'holes', 'pillars', 'roles'"));
  check_sizes("Lakes, Bridges, Plants", recipe("'bsp'", "'lakes', 'bridges', 'plants'"));
  check_sizes("River, Secrets, CloseDiagonals",
              recipe("'bsp'", "'river liquid=lava', 'secrets', 'close_diagonals'"));
}

TEST_CASE("plans give the catalog's endless worlds and floors") {
  std::vector<std::array<string, 2>> all{{"a braided maze", recipe("'backtracker'", "'braid'")},
                                         {"a pruned maze", recipe("'schmidt'", "'prune'")},
                                         {"caves with holes", recipe("'caves'", "'holes'")},
                                         {"a game's own", "'hall'"},
                                         {"a wide maze", wide_maze},
                                         {"a maze with holes", recipe("'backtracker'", "'holes'")}};
  seeds::for_each_generator([&](const string& name, const auto&, auto) {
    all.push_back({name, "'" + name + "'"});
  });
  dk::Registry registry;
  registry.add<test::Hall>();
  for (const auto& [name, json] : all) {
    const dk::Plan plan = plan_of(json, {&registry});
    const dk::Plan window =
        plan_of("{'generator': " + json + ", 'endless': '-32,-9', 'size': '61x15'}", {&registry});
    dk::Grid picture = window.make(1).value().grid;
    check_level("world", "Endless " + name + ", at the origin", picture,
                dk::Endless(1, plan).chunk_at(0, 0).layout);

    const dk::Plan small =
        plan_of("{'generator': " + json + ", 'endless': {'chunk_size': 32}}", {&registry});
    const dk::Endless fine(2, plan, {.chunk_size = 32});
    seeds::Hash hash;
    for (const std::int64_t at : {INT64_MIN, std::int64_t{1} << 55, INT64_MAX - 199}) {
      hash.add_level(*small.window(2, at, at / -3, {200, 150}), fine.chunk_at(at, at).layout);
    }
    check_line("world", "Endless " + name + ", small chunks", hash);

    hash = {};
    for (const int number : {-4, 0, 1}) {
      const dk::Floor floor = dk::Floors(3, picture.size()).generate(picture, number, plan);
      hash.add_level(picture, floor.layout);
      hash.add(floor.down.x, floor.down.y);
    }
    check_line("world", "Floors " + name + ", three", hash);
  }
}

}  // namespace catalog_test
}  // namespace
