// Release 1.0's command wrote each map in samples/1.0 from the config file of the same name. Every
// release must open them, so they may never be edited.
#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/io/text.hpp>

#include "shell.hpp"

namespace {
namespace stored_test {

void check_files(const std::string& name) {
  CAPTURE(name);
  const test::Shell shell;
  for (const char* kind : {".config", ".json", ".txt"}) {
    const std::string file = name + kind;
    test::fs::copy(SAMPLES "/1.0/" + file, shell.path(std::string("old") + kind));
  }
  const std::string text = shell.read("old.txt");
  const nlohmann::json stored = shell.json("old.json").flatten();
  const auto check_has_all = [&](const std::string& json) {
    const nlohmann::json now = nlohmann::json::parse(json).flatten();
    for (const auto& member : stored.items()) {
      CAPTURE(member.key());
      REQUIRE(now.at(member.key()) == member.value());
    }
  };

  CHECK(shell("delvekit convert old.txt") == text);
  CHECK(shell("delvekit convert old.json") == text);
  check_has_all(shell("delvekit convert old.json --format json"));
  CHECK(dk::from_json(shell.read("old.json")).value().grid == dk::from_text(text).value());

  CHECK(shell("delvekit generate --config old.config") == text);
  // A room with holes or pillars is now listed whole; the changelog says so.
  if (name != "furnished")
    check_has_all(shell("delvekit generate --config old.config --format json"));
  const dk::Plan plan = dk::Plan::from_json(shell.read("old.config")).value();
  const std::string seed = stored.at("/properties/seed");
  CHECK(dk::to_text(plan.make(std::stoull(seed)).value().grid) == text);
}

TEST_CASE("the files of release 1.0 open whole, and its config files give the same levels") {
  for (const char* name : {"locked", "furnished", "maze", "island", "window"}) check_files(name);
}

}  // namespace stored_test
}  // namespace
