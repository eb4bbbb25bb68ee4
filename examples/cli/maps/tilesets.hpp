// The tilesets of a Tiled map, and what they say of each tile.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "document.hpp"
#include "readers.hpp"

namespace cli {

/// Opens the tilesets and templates that a map refers to, each once.
class Companions {
 public:
  explicit Companions(const Reading& reading) : reading_(reading) {}

  /// `type` is "tileset" or "template".
  const Element& open(std::string_view path, std::string_view type);

 private:
  const Reading& reading_;
  std::map<std::string, Element> files_;
  std::size_t bytes_ = 0;
};

/// A tile of a tileset.
struct TileFacts {
  /// As --legend names it: "cave:17", and in the first tileset also "17".
  std::string long_id;
  std::string id;
  std::string type;
  /// From its class, its property "kind", or its being one of ours.
  std::optional<Meaning> meaning;
  /// Whether it blocks the way, if its tileset says that of any tile.
  std::optional<bool> collides;
  /// The point by which an object that shows it is placed, such as "topleft".
  std::string alignment;
  /// Why its tileset could not be read, if it could not.
  std::string trouble;
};

class Tilesets {
 public:
  Tilesets(const Element& map, Companions& companions);

  /// `gid` has no flags, and is not 0.
  [[nodiscard]] TileFacts operator[](std::uint32_t gid) const;

 private:
  struct Set {
    std::string name;
    std::string alignment;
    std::string trouble;
    std::map<std::int64_t, const Element*> tiles;
    /// If it is one of the command's own images, the kinds that it shows.
    std::vector<dk::Tile> kinds;
    /// Of the tiles that do not say, if any does.
    std::optional<bool> others_collide;
  };

  /// By their first gids.
  std::map<std::int64_t, Set> sets_;
};

}  // namespace cli
