// The functions that lib/wasm.js calls. No exception leaves them.
#include <exception>
#include <map>

#include "commands.hpp"

namespace js {
namespace {

Wire the_wire;

std::string& part(int index) {
  return index == 0 ? the_wire.text : index == 1 ? the_wire.bytes : the_wire.rest;
}

bool guarded(auto work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    the_wire.text = error.what();
    return false;
  }
}

void answer() {
  static const std::map<std::string, Command*> commands{{"read_plan", read_plan},
                                                        {"window", window},
                                                        {"watch", watch},
                                                        {"notes", notes},
                                                        {"cpp", cpp},
                                                        {"maze", maze},
                                                        {"load", load},
                                                        {"write", write},
                                                        {"draw", draw},
                                                        {"marks", marks},
                                                        {"figures", figures},
                                                        {"solution", solution},
                                                        {"path", path},
                                                        {"distances", distances},
                                                        {"sight", sight},
                                                        {"catalog", catalog},
                                                        {"tileset", tileset},
                                                        {"seed", seed}};
  const Json request = Json::parse(the_wire.text).value();
  the_wire.text = commands.at(request["command"].text)(request, the_wire);
}

}  // namespace
}  // namespace js

// Where one returns false, the text on the wire says why.
extern "C" {

bool ask() { return js::guarded(js::answer); }

/// Apart from `ask`, since reading a request would take as long as making a small maze.
bool make(int slot, std::uint64_t seed, int floor) {
  return js::guarded([=] {
    delvekit::LevelData made = js::plan_in(slot).make(seed, floor).value();
    js::the_wire.put(studio::Level{std::move(made.grid), std::move(made.layout)});
  });
}

bool resize_part(int index, std::size_t size) {
  return js::guarded([=] { js::part(index).resize(size); });
}

char* part_data(int index) { return js::part(index).data(); }
std::size_t part_size(int index) { return js::part(index).size(); }
}
