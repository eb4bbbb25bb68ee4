#include <map>

#include <delvekit/io/export.hpp>
#include <delvekit/level_design.hpp>
#include <png.h>
#include <studio/making.hpp>

#include "shell.hpp"

namespace {
namespace generate_test {

/// What `--format json` must print for this call, less the properties.
template <class A>
void check_same(const std::string& words, const A& algorithm) {
  dk::Grid grid(60, 40);
  dk::Rng rng(5);
  const dk::Layout layout = dk::generate(grid, rng, algorithm);
  const test::Shell shell;
  // Colouring by order makes the level by way of watching.
  for (const char* more : {"", "--color-by order "}) {
    auto made = nlohmann::json::parse(
        shell("delvekit generate --size 60x40 --seed 5 --format json " + (more + words)));
    made["properties"].clear();
    CHECK(made == nlohmann::json::parse(dk::to_json(grid, layout)));
  }
}

TEST_CASE("the command makes the level that the C++ call makes") {
  check_same("bsp", dk::Bsp{});
  check_same("Bsp --min-room 5 --door-chance=0.25", dk::Bsp{.min_room = 5, .door_chance = 0.25});
  check_same("'backtracker start=3,5' --openings-cut",
             dk::Backtracker{.start = dk::Point{3, 5}, .openings = {.cut = true}});
  check_same("backtracker --pass braid:share=0.3 --pass 'prune share=0.1'",
             dk::Recipe{dk::Backtracker{}, dk::Braid{.share = 0.3}, dk::Prune{.share = 0.1}});
  check_same("bsp --loop-chance 0 --locks 2",
             dk::Recipe{dk::Bsp{.loop_chance = 0}, dk::Locks{.count = 2}});

  check_same("delve --depth 9 --theme forge", dk::Delve{.depth = 9, .theme = dk::Theme::forge});

  check_same("cyclic --rooms 11 --locks 2 --patterns-two-keys 0",
             dk::Cyclic{11, 2, {.two_keys = 0}});

  const dk::Shaped<dk::Prim> round{.mask = dk::Mask::ellipse({60, 40})};
  check_same("prim --mask circle --pass loops", dk::Recipe{round, dk::Loops{}});
  check_same("bsp --mask - <<END\n.#.\n...\nEND\n",
             dk::Shaped<dk::Bsp>{.mask = dk::Mask(test::map_of(".#./...")).stretched({60, 40})});

  dk::Grid grid(150, 20);
  dk::Endless<dk::Backtracker>(9).fill(grid, -5'000'000'000, 7);
  CHECK(test::Shell()(
            "delvekit generate backtracker --size 150x20 --seed 9 --endless -5000000000,7") ==
        dk::to_text(grid));
}

TEST_CASE("the option --graph draws the rooms' graph, numbered in the order of play") {
  const test::Shell shell;
  const std::string svg = shell("delvekit generate cyclic --seed 1 --graph --format svg");
  CHECK(test::mentions(svg, ">1 entrance</text>"));
  CHECK(test::mentions(svg, "way locked"));
  shell("delvekit generate cyclic --seed 1 -o a.json");
  CHECK(shell("delvekit convert a.json --graph --format svg") == svg);
  shell.refuses("delvekit generate prim --seed 1 --graph -o a.png", "only a level with rooms");
  shell.refuses("delvekit generate bsp --seed 1 --graph --spots=false -o a.png",
                "leave out --spots");
}

TEST_CASE("every option of the catalog can be typed, and reads back as it was set") {
  const test::Shell shell;
  for (const studio::Step& step : studio::generators()) {
    std::string line = "delvekit generate --seed 1 " + step.text();
    for (const studio::Option& option : step.options()) {
      if (option.is_plain()) line += " --" + studio::dashed(option.info.name) + '=' + option.text();
    }
    CHECK(shell(line) == dk::to_text(studio::make(studio::plan_of(step, {61, 31}), 1).grid));
  }
  for (const studio::Step& pass : studio::steps_of(dk::Family::pass)) {
    CHECK(test::mentions(shell("delvekit list " + pass.text()), pass.info().summary));
  }
  for (const char* words : {"delve", "accretion", "bsp --pass lakes"}) {
    CHECK(shell("delvekit generate --seed 1 --cpp " + std::string(words))
              .starts_with("#include <delvekit/level_design.hpp>"));
  }
  const auto step =
      studio::Step::generator("Backtracker:openings.exit=0,1,straightness=.1 openings_cut");
  CHECK(step.text() == "backtracker straightness=0.1 openings-cut=true openings-exit=0,1");
  CHECK(step.cpp() ==
        "dk::Backtracker{.straightness = 0.1, .openings = {.cut = true, .exit = dk::Point{0,1}}}");
  CHECK(test::mentions(
      shell("delvekit generate growing-tree --pick oldest --seed 1 --cpp"),
      "dk::generate(grid, rng, dk::GrowingTree{.pick = dk::GrowingTree::Pick::oldest});"));
}

TEST_CASE("without a seed, one is picked and reported") {
  const test::Shell shell;
  const test::Shell::Run first = shell.run("delvekit generate caves");
  REQUIRE(first.err.starts_with("delvekit: seed "));
  CHECK(shell("delvekit generate caves --seed " + first.err.substr(15)) == first.out);
}

TEST_CASE("the extension names the format") {
  dk::Grid grid(60, 40);
  dk::Rng rng(5);
  const dk::Layout layout = dk::generate<dk::Bsp>(grid, rng);
  const test::Shell shell;
  CHECK(shell("delvekit generate bsp --size 60x40 --seed 5 -o a.txt -o a.SVG -o a.png").empty());
  CHECK(shell.read("a.txt") == dk::to_text(grid));
  CHECK(shell.read("a.SVG") == dk::to_svg(grid, layout));

  const dk::Image expected = dk::to_pixels(grid, layout);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_file(&png, shell.path("a.png").c_str()) != 0);
  REQUIRE((png.width == 480 && png.height == 320));
  png.format = PNG_FORMAT_RGBA;
  dk::List<dk::Color> pixels(expected.pixels.size());
  REQUIRE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr) != 0);
  CHECK((pixels == expected.pixels));

  for (const char* coloring : {"room", "region", "distance", "order"}) {
    CHECK(shell("delvekit generate bsp --size 60x40 --seed 5 --format svg --color-by " +
                std::string(coloring)) != shell.read("a.SVG"));
  }
}

TEST_CASE("a config file holds any setting, and the command line overrides it") {
  const test::Shell shell;
  shell.write("c.json",
              "\xEF\xBB\xBF{ // the crypt\r\n\"generator\": \"bsp\", \"size\": \"40x30\", "
              "\"seed\": 18446744073709551615,"
              "\"min_room\": 5.0, \"pass\": [\"loops count=2\", \"pillars\"], \"seconds\": 1, "
              "\"exit\": null}");
  shell.refuses("delvekit generate --config c.json", "c.json: there is no setting 'exit'");
  shell("sed 's/\"exit\"/\"locks\"/' c.json > d.json");
  const std::string typed =
      "delvekit generate bsp --size 40x30 --min-room 5 --pass loops:count=2 --pass pillars";
  CHECK(shell("delvekit generate --config d.json") ==
        shell(typed + " --seed 18446744073709551615"));
  CHECK(shell("delvekit generate --config d.json --seed 2") == shell(typed + " --seed 2"));
  shell.refuses("echo '{\"seed\": 1, \"seed\": 2}' | delvekit generate bsp --config -", "twice");
  shell.refuses("echo 'seed = 1' | delvekit generate bsp --config -", "line 1");
  shell.refuses("echo '{\"size\": {}}' | delvekit generate bsp --config -", "size is {}");
  shell.write("nul.json", R"({"output": "a\u0000b.txt"})");
  shell.refuses("delvekit generate bsp --config nul.json", "without a NUL");
}

// A config file is one list of names for every command, and the options of all generators are
// parsed together. So a new option with a name in use would change what old files and lines mean.
TEST_CASE("no generator's option can be taken for another setting") {
  const test::Shell shell;
  const std::string help = shell(
      "for c in generate list sheet animate compare solve stats convert gallery; do delvekit $c "
      "--help; done");
  REQUIRE(test::mentions(help, "--across "));
  std::map<std::string, bool> is_flag;
  for (const studio::Step& step : studio::generators()) {
    for (const studio::Option& option : step.options()) {
      const std::string name = studio::dashed(option.info.name);
      INFO(step.text() << ' ' << name);
      // The help shows --min-room as an example, and --locks goes to a generator that has locks.
      CHECK((name == "min-room" || name == "locks" || !test::mentions(help, "--" + name + ' ')));
      for (const char* word : {"generator", "generators", "map", "name", "folder"})
        CHECK(name != word);
      const bool flag = option.kind == dk::OptionKind::flag;
      CHECK(is_flag.try_emplace(name, flag).first->second == flag);
    }
    for (const studio::Step& pass : studio::steps_of(dk::Family::pass))
      CHECK(pass.text() != step.text());
  }
}

TEST_CASE("a bad option gets one line that names it") {
  const test::Shell shell;
  for (const auto& [words, cause] : std::initializer_list<std::array<std::string, 2>>{
           {"", "name a generator"},
           {"bps", "did you mean bsp?"},
           {"bsp --sise 5", "'--sise' is not expected"},
           {"bsp --size", "--size"},
           {"bsp --size 60y40", "size is \"60y40\""},
           {"bsp --size 3x3", "too small"},
           {"bsp --size 99999x99999", "Endless"},
           {"bsp --seed -1", "seed is \"-1\""},
           {"bsp --seed 1 --seed 2", "takes one value"},
           {"bsp --min-room 0", "min_room is 0"},
           {"bsp --min-room 4294967300", "min-room is \"4294967300\""},
           {"bsp --door-chance nan", "door-chance is"},
           {"bsp --door-chance 0,5", "such as 0.25"},
           {"bsp --straightness 1", "straightness: bsp has no such option"},
           {"bsp --pass 'braid shore=1'",
            "pass[0].shore: braid has no such option; did you mean share?"},
           {"bsp --endless 0,0 --locks 1", "cannot have locks"},
           {"bsp --palette \"$(printf 'a\\nb')\"", "dusk, paper"},
           {"bsp -o map.jpg", "names no format"},
           {"bsp -o map.png --format svg", "agree with map.png"},
           {"bsp --seed 1 -o no/map.tmx", "cannot write no/map.tmx"},
           {"bsp --seed 1 -o map.png --scale 1024", "lower the scale"}}) {
    shell.refuses("delvekit generate " + words, cause);
  }
  shell.refuses("delvekit make", "'make' is not expected");
  shell.refuses("delvekit animate bsp", "needs a terminal");
  CHECK(shell("ls -A").empty());
}

TEST_CASE("a failed write leaves the old file whole, and a good one keeps its link and mode") {
  const test::Shell shell;
  shell("echo old > real.txt && chmod 640 real.txt && ln -s real.txt map.txt");
  shell.refuses("ulimit -f 1; delvekit generate bsp --size 200 --seed 1 -o map.txt",
                "cannot write");
  CHECK(shell("cat map.txt; ls -A") == "old\nmap.txt\nreal.txt\n");
  shell("delvekit generate bsp --seed 1 -o map.txt");
  CHECK(shell.read("real.txt").starts_with("###"));
  CHECK(shell("ls -l real.txt").starts_with("-rw-r-----"));
  shell.refuses("delvekit generate bsp --seed 1 >&-", "cannot write to standard output");
}

TEST_CASE("an open descriptor is written where it stands, and its file is not replaced") {
  const test::Shell shell;
  const std::string generate = "delvekit generate bsp --size 21x11 --seed 1 --format txt -o ";
  const std::string map = shell(generate + "-");
  shell("mkdir links && ln -s /dev/stdout links/one && ln -s one links/two && ln -s /dev/fd fds");
  std::vector<std::string> outputs{"/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/1 >>",
                                   "/dev/fd/7 7>>",  "links/two >>",    "fds/7 7>>"};
  if (test::fs::exists("/proc/thread-self/fd")) {
    outputs.insert(outputs.end(), {"/proc/self/fd/7 7>>", "/proc/thread-self/fd/7 7>>"});
    // The descriptor of another process: the shell that runs the command.
    CHECK(shell("echo old > log; sh -c '" + generate + "/proc/$$/fd/7; cat log' 7>> log") ==
          "old\n" + map);
  }
  for (const std::string& output : outputs) {
    INFO(output);
    shell.write("log", "old\n");
    shell(generate + output + " log");
    CHECK(shell.read("log") == "old\n" + map);
  }
  CHECK(shell("echo before; " + generate + "/dev/stdout; echo after") ==
        "before\n" + map + "after\n");
  CHECK(shell(generate + "/dev/stdout | cat") == map);
  CHECK(shell("echo old > 1; " + generate + "1; cat 1") == map);

  shell.refuses(generate + "/dev/fd/7 7>&-", "cannot write /dev/fd/7");
  shell.refuses(generate + "/dev/stdin < log", "cannot write /dev/stdin");
  shell.refuses(generate + "links", "cannot write links");
  CHECK(shell.read("log") == "old\n" + map);
  CHECK(shell("(read -r title; delvekit convert /dev/stdin) < log") == map);
}

TEST_CASE("a Tiled map that goes to a stream has no tileset written beside it") {
  const test::Shell shell;
  const std::string generate = "delvekit generate bsp --seed 1 --format tmx -o ";
  shell("ln -s /dev/stdout out && ln -s /dev/null null");
  CHECK(shell(generate + "out -o null") == shell(generate + "-"));
  CHECK(shell("ls -A") == "null\nout\n");
}

TEST_CASE("a terminal gets colour unless NO_COLOR is set, and can show an animation") {
  const test::Shell shell;
  if (!shell.run("script -qec true typed").ok) SKIP("util-linux's script is not installed");
  const auto on_terminal = [&](const std::string& line) {
    // Without stderr, where a stalled run would draw a progress line.
    std::string seen = shell("TERM=xterm NO_COLOR= script -qec '" + line +
                             " prim --size 21x11 --seed 1 2>/dev/null' typed");
    std::erase(seen, '\r');
    return seen;
  };
  const std::string plain = shell("delvekit generate prim --size 21x11 --seed 1");
  CHECK(on_terminal("delvekit generate").starts_with("\x1b[48;"));
  CHECK(on_terminal("NO_COLOR=1 delvekit generate") == plain);
  const std::string film = on_terminal("NO_COLOR=1 delvekit animate --seconds 0.1");
  CHECK(test::mentions(film, "\x1b[12A" + plain));
  CHECK(film.ends_with("\x1b[?25h"));
}

TEST_CASE("list, sheet and compare cover the catalog") {
  const test::Shell shell;
  const std::string list = shell("delvekit list");
  const std::string race = shell("delvekit compare --size 45 --count 2");
  CHECK(!test::mentions(shell("delvekit compare --size 15 --count 1"), "cyclic"));
  for (const studio::Step& step : studio::generators()) {
    CHECK(test::mentions(list, ' ' + step.text() + ' '));
    CHECK(test::mentions(race, '\n' + step.text() + ' '));
  }
  shell("delvekit sheet bsp --seed 18446744073709551614 --size 15 --count 5 -o sheet.png");
  CHECK(shell.read("sheet.png").starts_with("\x89PNG"));
  shell.refuses("delvekit gallery --check .", "generators.md is out of date");
}

}  // namespace generate_test
}  // namespace
