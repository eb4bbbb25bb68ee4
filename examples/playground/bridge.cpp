// The three functions that the page calls; page/engine.js is their other side.
#include <array>
#include <cstring>
#include <exception>
#include <string>
#include <string_view>

#include "describe.hpp"

namespace playground {
namespace {

std::string reply;

/// The width and height as two ints, then the pixels.
std::string bytes_of(const dk::Image& image) {
  const std::size_t pixels = image.pixels.size() * sizeof(dk::Color);
  std::string bytes(sizeof image.size + pixels, '\0');
  std::memcpy(bytes.data(), &image.size, sizeof image.size);
  std::memcpy(bytes.data() + sizeof image.size, image.pixels.data(), pixels);
  return bytes;
}

std::string answer(studio::Typed request) {
  static Session session;
  const std::string_view command = request.name;
  if (command == "catalog") return describe_catalog();
  if (command == "make") {
    session.make(Settings::read(request.text));
    return describe_level(session);
  }
  if (command == "seek") {
    session.seek(request.whole());
    return describe_growth(session);
  }
  if (command == "edges") return describe_edges(session, request.whole(1, 1024));
  if (command == "draw") return bytes_of(session.draw(request.whole(1, 1024)));
  if (command == "probe") return describe_probe(session.probe(request.point()));
  if (command == "picture") return bytes_of(session.picture());
  const dk::Palette& palette = session.settings().style.palette.palette;
  if (command == "tileset") return bytes_of(dk::tileset_pixels(palette));
  if (command == "terrain") return bytes_of(dk::terrain_tileset_pixels(palette));
  if (command == "write") {
    return session.write(static_cast<studio::Format>(request.choice(studio::format_names)));
  }
  throw studio::Refusal("there is no command '", command, "'");
}

}  // namespace
}  // namespace playground

extern "C" {

/// The reply is the answer if this returns true, and otherwise what was wrong.
bool ask(const char* command, const char* text) {
  try {
    playground::reply = playground::answer({command, text});
    return true;
  } catch (const std::exception& error) {
    playground::reply = error.what();
    return false;
  }
}

const char* reply_data() { return playground::reply.data(); }
std::size_t reply_size() { return playground::reply.size(); }
}
