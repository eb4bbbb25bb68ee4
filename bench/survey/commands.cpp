// The delvekit command, where it has been built. The time is its whole run, from the start of the
// process to the last byte of its output. It reads levels as JSON unless a case names another
// format.
#include "survey.hpp"

#ifdef DELVEKIT_COMMAND

#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <delvekit/catalog/generators.hpp>
#include <delvekit/catalog/passes.hpp>
#include <delvekit/io/json.hpp>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace survey {
namespace {

using Words = std::vector<std::string>;

void run_command(Words words) {
  words.insert(words.begin(), DELVEKIT_COMMAND);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t quiet{};
  posix_spawn_file_actions_init(&quiet);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_WRONLY, 0);
  }
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &quiet, nullptr, arguments.data(), nullptr);
  posix_spawn_file_actions_destroy(&quiet);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status)) {
    throw std::runtime_error("the command did not run to its end: " + words[1]);
  }
  if (WEXITSTATUS(status) != 0) dk::fail("the command refused");
}

/// Beside the command.
std::string scratch_file(const std::string& name) {
  return std::filesystem::path(DELVEKIT_COMMAND).replace_filename(name);
}

std::string saved(const Level& level) {
  std::string file = scratch_file("survey.json");
  std::ofstream(file) << dk::to_json(level.tiles, level.layout);
  return file;
}

std::string size_setting(const Level& level) {
  const auto [width, height] = level.tiles.size();
  return "--size=" + std::to_string(width) + "x" + std::to_string(height);
}

void add_reader(std::vector<Case>& cases, const std::string& format) {
  const auto run = [format](const Level& level, Turn& /*turn*/, const Stopwatch& time) {
    const std::string file = scratch_file("survey-map." + format);
    run_command({"convert", saved(level), "--scale=1", "-o", file});
    time([&] { run_command({"convert", file}); });
  };
  cases.push_back({"delvekit convert from " + format, Map::delve, "command", run});
}

void add_plan(std::vector<Case>& cases, const dk::JsonValue& plan) {
  const auto run = [plan](const Level& level, Turn& /*turn*/, const Stopwatch& time) {
    const std::string file = scratch_file("survey-plan.json");
    std::ofstream(file) << plan.dump();
    Words words{"generate", "--config", file, "--seed=1", size_setting(level)};
    if (plan["floors"]) words.emplace_back("--floor=0");
    time([&] { run_command(words); });
  };
  cases.push_back({plan.name, Map::blank, "command", run});
}

/// With a map, its file follows the words. Without one, the size does.
void add(std::vector<Case>& cases, Map map, const Words& words) {
  std::string name = "delvekit";
  for (const std::string& word : words) name += " " + word;
  const auto run = [map, words](const Level& level, Turn& /*turn*/, const Stopwatch& time) {
    Words all = words;
    all.push_back(map == Map::blank ? size_setting(level) : saved(level));
    time([&] { run_command(all); });
  };
  cases.push_back({name, map, "command", run});
}

}  // namespace

void add_commands(std::vector<Case>& cases) {
  dk::for_each_generator([&]<class A>(const A& /*defaults*/) {
    add(cases, Map::blank, {"generate", std::string(dk::About<A>::info.name), "--seed=1"});
  });
  for (const char* setting : {"--mask=circle", "--endless=0,0", "--locks=3", "--solution"}) {
    add(cases, Map::blank, {"generate", "Backtracker", "--seed=1", setting});
  }
  for (const Map map : {Map::maze, Map::rooms}) {
    dk::for_each_pass([&]<class P>(const P& /*defaults*/) {
      add(cases, map, {"convert", "--pass=" + std::string(dk::About<P>::info.name), "--seed=1"});
    });
    for (const std::string format : {"txt", "json", "tmx", "tmj", "svg", "png"}) {
      add(cases, map, {"convert", "--format=" + format, "--scale=1"});
    }
    add(cases, map, {"solve"});
    add(cases, map, {"stats"});
  }
  for (const char* format : {"txt", "json", "tmx", "tmj", "png"}) add_reader(cases, format);
  const dk::JsonValue plans = named_plans();
  for (const dk::JsonValue& plan : plans.items) add_plan(cases, plan);
}

}  // namespace survey

#else

void survey::add_commands(std::vector<Case>& /*cases*/) {}

#endif
