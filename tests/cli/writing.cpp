// Writing loses nothing, and leaves nothing behind.
#include "shell.hpp"

namespace {
namespace writing_test {

TEST_CASE("no output replaces a file that was read") {
  const test::Shell shell;
  shell("delvekit generate caves --seed 1 -o m.txt -o m.png && ln -s m.txt link.txt && cp " SAMPLES
        "/cave.t* .");
  shell.write("c.json", R"({"generator": "bsp"})");
  const std::string before = shell("ls -A; cat *");
  for (const char* words :
       {"generate --config c.json -o c.json", "generate bsp --mask m.txt -o ./m.txt",
        "generate bsp --mask link.txt -o m.txt", "solve m.txt -o link.txt",
        "solve -o m.txt < m.txt", "sheet bsp --mask m.png -o m.png",
        "convert cave.tmx --format txt -o cave.tsx"}) {
    shell.refuses("delvekit " + std::string(words), "-o would overwrite it");
  }
  CHECK(shell("ls -A; cat *") == before);
}

TEST_CASE("a map is converted in place only if nothing of it is lost") {
  const test::Shell shell;
  shell(
      "delvekit generate delve --seed 1 --locks 1 -o m.json -o m.tmx -o m.txt && delvekit convert "
      "m.json --spots -o s.txt");
  for (const std::string file : {"m.json", "m.tmx", "m.txt", "s.txt --spots"}) {
    const std::string name = file.substr(0, file.find(' '));
    const std::string old = shell.read(name);
    shell(("delvekit convert --seed 1 --pass pillars -o " + name + ' ').append(file));
    CHECK(shell.read(name) != old);
  }
  shell.refuses("delvekit convert s.txt -o s.txt", "would lose the way that line");
  shell.refuses("delvekit convert m.txt -o m.txt --solution", "the tiles under the solution");
  nlohmann::json map = shell.json("m.json");
  shell.write("m.json", map.dump());
  shell("delvekit convert m.json -o m.json");
  shell.write("m.json", map.dump() + " // the crypt");
  shell.refuses("delvekit convert m.json -o m.json", "would lose its comments");
  map["layout"]["rooms"][1]["monster"] = "rat";
  shell.write("m.json", map.dump());
  shell.refuses("delvekit convert m.json -o m.json", "would lose layout.rooms[1].monster");
  CHECK(shell.json("m.json") == map);
  shell("cp " SAMPLES "/cave.t* .");
  shell.refuses("delvekit convert cave.tmx -o cave.tmx", "in place would lose");
}

TEST_CASE("if one output is refused, none is written") {
  const test::Shell shell;
  shell("echo old > a.txt && mkdir folder.svg && ln -s loop.txt loop.txt && ln -s a.txt same.svg");
  const std::string before = shell("ls -A; cat a.txt");
  // With no seed given, its line on standard error would show that the work had begun.
  for (const char* second : {"no/b.txt", "folder.svg", "loop.txt", "a.txt/b.txt"}) {
    shell.refuses("delvekit generate bsp -o a.txt -o " + std::string(second), "cannot write");
  }
  const std::string make = "delvekit generate bsp --seed 1 -o a.txt ";
  shell.refuses(make + "-o a.tmx -o b.png --scale 1024", "lower the scale");
  shell.refuses("ulimit -f 8; delvekit generate bsp --seed 1 --floors 3 -o f.txt -o f.tmx",
                "cannot write f-0.tmx");
  shell.refuses(make + "-o same.svg", "are one file");
  shell.refuses("ulimit -f 8; " + make + "-o b.tmx", "cannot write b.tmx");
  CHECK(shell("ls -A; cat a.txt") == before);
}

TEST_CASE("a link that dangles is written through") {
  const test::Shell shell;
  shell(
      "mkdir maps && ln -s new.txt maps/link.txt && delvekit generate bsp --seed 1 -o "
      "maps/link.txt");
  CHECK(shell("readlink maps/link.txt") == "new.txt\n");
  CHECK(shell.read("maps/new.txt") == shell("delvekit generate bsp --seed 1"));
}

TEST_CASE("a signal in mid-write leaves the old file, and no draft") {
  const test::Shell shell;
  // The first draft waits for the others, which gives the time to see it.
  std::string outputs;
  for (int i = 0; i < 40; ++i) outputs += " -o " + std::to_string(i) + ".txt";
  bool was_stopped = false;
  for (int attempt = 0; attempt < 5 && !was_stopped; ++attempt) {
    shell("rm -f *; echo old > 0.txt; delvekit generate binary-tree --size 1001 --seed 1" +
          outputs +
          " & until set -- .delvekit-*; [ $# -gt 1 ] || [ -e 1.txt ] || ! kill -0 $!; do :; done; "
          "kill $!; wait; true");
    was_stopped = shell.read("0.txt") == "old\n";
    CHECK(std::stoi(shell("ls -A | wc -l")) == (was_stopped ? 1 : 40));
  }
  CHECK(was_stopped);
}

}  // namespace writing_test
}  // namespace
