#include "tilesets.hpp"

#include <delvekit/io/detail/terrain.hpp>

namespace cli {
namespace {

using studio::Refusal;

std::optional<bool> collides(const Element& tile) {
  for (const char* name : {"collides", "solid"}) {
    if (const Element* const property = tile.property(name)) return property->flag("value");
  }
  if (const Element* const property = tile.property("walkable")) return !property->flag("value");
  for (const Element* shapes : tile.all("objectgroup")) {
    if (!shapes->all("objects").empty()) return true;
  }
  return std::nullopt;
}

std::vector<dk::Tile> kinds_shown(const Element& tileset) {
  const std::string_view path = tileset.text("image");
  const std::string_view image = path.substr(path.find_last_of("/\\") + 1);
  std::vector<dk::Tile> kinds;
  for (const dk::Tile tile : dk::tile_kinds) {
    if (image.starts_with(dk::detail::is_terrain(tile) ? "delvekit-terrain" : "delvekit-tiles"))
      kinds.push_back(tile);
  }
  // Tiled saves a count of 0 while the image is missing. Any other is of a user's own image.
  const std::int64_t count = tileset.whole("tilecount");
  if (count != 0 && count != std::ssize(kinds)) kinds.clear();
  return kinds;
}

}  // namespace

const Element& Companions::open(std::string_view path, std::string_view type) {
  try {
    auto file = files_.find(std::string(path));
    if (file == files_.end()) {
      if (!reading_.open) throw Refusal("no other file can be opened here");
      const auto require_room = [&] {
        if (bytes_ > std::size_t{1} << 26) throw Refusal("with the others it is past 64 MiB");
      };
      require_room();
      const std::string content = reading_.open(std::u8string(path.begin(), path.end()));
      bytes_ += content.size();
      require_room();
      file = files_.emplace(path, parse_document(content)).first;
    }
    const std::string_view found = file->second.text("type");
    if (!found.empty() && found != type) throw Refusal("it is no ", type);
    return file->second;
  } catch (const Refusal& refusal) {
    throw Refusal("the ", type, " ", quote(path), ": ", refusal.what());
  }
}

Tilesets::Tilesets(const Element& map, Companions& companions) {
  const std::vector<const Element*> all = map.all("tilesets");
  if (all.size() > 256) throw Refusal("it is past the limit of 256 tilesets");
  for (const Element* tileset : all) {
    const auto [place, is_new] = sets_.try_emplace(tileset->whole("firstgid", 1));
    if (!is_new) throw Refusal("two tilesets have the same firstgid");
    Set& set = place->second;
    if (const std::string_view path = tileset->text("source"); !path.empty()) {
      const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
      set.name = file.substr(0, file.rfind('.'));
      try {
        tileset = &companions.open(path, "tileset");
      } catch (const Refusal& refusal) {
        // It is not needed if --legend gives every id.
        set.trouble = refusal.what();
        continue;
      }
    }
    if (!tileset->text("name").empty()) set.name = tileset->text("name");
    set.alignment = tileset->text("objectalignment");
    set.kinds = kinds_shown(*tileset);
    for (const Element* tile : tileset->all("tiles")) {
      set.tiles[tile->whole("id")] = tile;
      // Where only the walkable tiles are marked, the others are not.
      const std::optional<bool> blocks = collides(*tile);
      if (blocks && set.others_collide != false) {
        set.others_collide = !*blocks && tile->property("walkable") != nullptr;
      }
    }
  }
}

TileFacts Tilesets::operator[](std::uint32_t gid) const {
  const auto after = sets_.upper_bound(gid);
  if (after == sets_.begin()) throw Refusal("the gid ", std::to_string(gid), " is in no tileset");
  const auto& [first, set] = *std::prev(after);
  const std::int64_t id = gid - first;
  TileFacts facts;
  facts.long_id = set.name + ':' + std::to_string(id);
  facts.id = first == sets_.begin()->first ? std::to_string(id) : facts.long_id;
  facts.alignment = set.alignment;
  facts.trouble = set.trouble;
  if (const auto found = set.tiles.find(id); found != set.tiles.end()) {
    const Element* const kind = found->second->property("kind");
    facts.type = found->second->type();
    if (kind != nullptr) facts.meaning = meaning_of(kind->text("value"));
    if (!facts.meaning) facts.meaning = meaning_of(facts.type);
    facts.collides = collides(*found->second);
  }
  if (!facts.meaning && id < std::ssize(set.kinds)) {
    facts.meaning = Meaning{set.kinds[static_cast<std::size_t>(id)]};
  }
  if (!facts.collides) facts.collides = set.others_collide;
  return facts;
}

}  // namespace cli
