#include "output.hpp"

#include <algorithm>
#include <climits>

#include "maps/marked_text.hpp"
#include "maps/meaning.hpp"
#include "png.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

namespace dk = delvekit;
using studio::Refusal;
using studio::Typed;

void set_ids(dk::TileIds& ids, std::string_view text) {
  const std::array plain{&ids.wall, &ids.floor, &ids.corridor, &ids.door, &ids.hole};
  const std::array terrain{&ids.water,  &ids.shallows, &ids.lava,
                           &ids.bridge, &ids.plants,   &ids.secret_door};
  static_assert(plain.size() + terrain.size() == dk::tile_kinds.size());
  for (const std::string& word : studio::words_of(text)) {
    const Typed id = studio::assignment(word);
    const std::size_t kind = Typed{"a kind in tile-ids", id.name}.choice(studio::tile_names);
    int& member = kind < plain.size() ? *plain[kind] : terrain[kind - plain.size()]->emplace();
    member = studio::same_name(id.text, "none") ? dk::no_tile_id : id.whole(0, INT_MAX);
  }
}

/// From numbers, ranges such as 16-31, and `none`.
std::vector<int> wall_ids_of(Typed list) {
  std::vector<int> ids;
  for (const std::string_view text : split(list.text, ", \t")) {
    if (studio::same_name(text, "none")) {
      ids.push_back(dk::no_tile_id);
      continue;
    }
    const std::size_t dash = text.find('-', 1);
    const int first = Typed{list.name, text.substr(0, dash)}.whole(0, INT_MAX - 46);
    const int last = Typed{list.name, text.substr(dash + 1)}.whole(first, first + 46);
    for (int more = 0; more <= last - first; ++more) ids.push_back(first + more);
  }
  if (ids.size() != 16 && ids.size() != dk::blob_masks.size()) list.refuse("16 or 47 ids");
  return ids;
}

/// Whether one of our tileset's images is there already. It is then kept, since the user may have
/// painted over it.
bool is_provided(const fs::path& path, const dk::Image& ours) {
  if (!fs::exists(path)) return false;
  if (read_png(path).size == ours.size) return true;
  throw Refusal(path.string(), " is not the ", studio::text_of(ours.size),
                " image that delvekit writes; move it, or use it with --tileset and --tile-size");
}

void provide(const fs::path& path, const dk::Image& ours, std::vector<Written>& files) {
  if (!is_provided(path, ours)) return files.push_back({path, to_png(ours)});
  if (read_png(path) != ours) tell("kept your changes to " + path.string());
}

fs::path folder_of(const fs::path& map) {
  return map.has_parent_path() && !is_stream(map) ? map.parent_path() : ".";
}

std::string image_name(const dk::NamedPalette& palette) {
  std::string name(dk::Tileset{}.file);
  if (palette.palette == dk::Palette{}) return name;
  return name.insert(name.rfind('.'), "-" + std::string(palette.name));
}

}  // namespace

studio::Style style_of(const Arguments& arguments) {
  studio::Style style;
  for (const char* name :
       {"scale", "walls", "palette", "color-by", "spots", "graph", "title", "page"}) {
    if (const auto setting = arguments.get(name)) style.set(*setting);
  }
  return style;
}

studio::Style with_solution(studio::Style style, const Arguments& arguments,
                            const studio::Level& level) {
  if (!arguments.get("solution", "false").flag()) return style;
  style.path = studio::solution_of(level);
  return style;
}

std::vector<Output::Target> Output::targets_of(const Arguments& arguments) {
  const std::optional<Typed> format = arguments.get("format");
  std::vector<Target> targets;
  for (const Typed output : arguments.all("output"))
    targets.push_back(target_of(output.text, format));
  if (targets.empty()) targets.push_back(target_of("-", format));
  return targets;
}

Output::Output(const Arguments& arguments) : targets_(targets_of(arguments)) {
  read_tileset(arguments);
  text_has_spots_ = arguments.get("spots", "false").flag();
  for (const Target& target : targets_) reserve_output(target.path);
  for (const Target& target : targets_) {
    if (!target.is_tiled() || !tileset_file_.empty() || is_stream(target.path)) continue;
    is_provided(folder_of(target.path) / image_name(style_of(arguments).palette),
                dk::tileset_pixels());
  }
}

Output::Target Output::target_of(const fs::path& path, std::optional<Typed> format) {
  std::vector<std::string_view> names(studio::format_names.begin(), studio::format_names.end());
  names.emplace_back("png");
  if (path == "-" && !format) return {path};
  const std::string extension = path.extension().string();
  const Typed named{"", std::string_view(extension).substr(extension.empty() ? 0 : 1)};
  const bool known = std::any_of(names.begin(), names.end(), [&](std::string_view name) {
    return studio::same_name(name, named.text);
  });
  if (!known && !format) {
    throw Refusal("'", path.string(), "' names no format; end it in ", studio::either(names),
                  ", or give --format");
  }
  const std::size_t index = (format ? *format : named).choice(names);
  if (known && index != named.choice(names))
    format->refuse("left out, or agree with " + path.string());
  if (index < studio::format_names.size())
    return {path, Kind::text, static_cast<studio::Format>(index)};
  if (is_standard_output(path) && output_is_terminal())
    throw Refusal("a PNG is not for the terminal; give -o FILE.png");
  return {path, Kind::png};
}

void Output::read_tileset(const Arguments& arguments) {
  for (const Typed ids : arguments.all("tile-ids")) set_ids(tileset_.ids, ids.text);
  tileset_.autotile = arguments.get("autotile", "false").flag();
  if (const auto ids = arguments.get("wall-ids")) tileset_.wall_ids = wall_ids_of(*ids);
  if (const auto file = arguments.get("tileset")) {
    tileset_file_ = file->text;
    tileset_.file = file->text;
    if (!fs::is_regular_file(tileset_file_)) file->refuse("a tsx, tsj or png file that exists");
    if (!arguments.get("tile-size")) throw Refusal("give --tile-size with --tileset, as in 32x32");
    tileset_.tile = arguments.get("tile-size")->size();
    tileset_.margin = arguments.get("tile-margin", "0").whole();
    tileset_.spacing = arguments.get("tile-spacing", "0").whole();
    if (!tileset_.is_external()) tileset_.image = read_png(tileset_file_).size;
    if (tileset_.autotile && tileset_.wall_ids.empty() && tileset_.wall_file().empty())
      throw Refusal("give --wall-ids with --autotile and a --tileset of your own, as in 16-62");
    for (const Target& target : targets_) {
      std::error_code missing;
      if (fs::equivalent(target.path, tileset_file_, missing)) {
        throw Refusal("writing ", target.path.string(), " would overwrite the tileset");
      }
    }
  } else {
    for (const char* name : {"tile-size", "tile-margin", "tile-spacing", "wall-ids"}) {
      if (arguments.get(name))
        throw Refusal("--", name, " describes a --tileset, but none is given");
    }
  }
  if (const dk::Problem problem = tileset_.validate()) dk::fail(*problem);
}

bool Output::prints() const {
  return std::any_of(targets_.begin(), targets_.end(),
                     [](const Target& t) { return is_standard_output(t.path); });
}

std::string Output::content_of(const Target& target, const studio::Level& level,
                               studio::Style style, std::vector<Written>& images) const {
  if (target.kind == Kind::terminal && output_takes_color() && !text_has_spots_) {
    style.scale = 1;
    style.page = dk::Page::none;
    style.graph = false;
    style.walls = dk::WallStyle::block;
    return to_ansi(studio::draw(level, style));
  }
  if (target.kind == Kind::png) return to_png(studio::draw(level, style));
  if (target.format == studio::Format::txt && text_has_spots_) {
    return to_marked_text(level, style.path);
  }
  return studio::write(
      level, style, target.format,
      target.is_tiled() ? tileset_for(target.path, level, style.palette, images) : tileset_);
}

std::string Output::replacement_of(const fs::path& file, const studio::Level& level) const {
  std::vector<Written> images;
  for (const Target& target : targets_) {
    std::error_code missing;
    if (fs::equivalent(target.path, file, missing)) return content_of(target, level, {}, images);
  }
  return {};
}

void Output::write(const studio::Level& level, const studio::Style& style) const {
  std::vector<Written> files;
  add_files(level, style, files);
  write_files(files);
}

void Output::add_files(const studio::Level& level, const studio::Style& style,
                       std::vector<Written>& files) const {
  for (const Target& target : targets_) {
    std::optional<Progress> progress;
    if (!is_stream(target.path)) progress.emplace("writing " + target.path.string());
    std::string content = content_of(target, level, style, files);
    files.push_back({target.path, std::move(content)});
  }
}

dk::Tileset Output::tileset_for(const fs::path& map, const studio::Level& level,
                                const dk::NamedPalette& palette,
                                std::vector<Written>& images) const {
  const fs::path folder = folder_of(map);
  dk::Tileset tileset = tileset_;
  if (!tileset_file_.empty()) {
    tileset.file =
        fs::proximate(fs::absolute(tileset_file_), fs::absolute(folder)).generic_string();
  } else if (!is_stream(map)) {
    provide(folder / image_name(palette), dk::tileset_pixels(palette.palette), images);
    tileset.file = image_name(palette);
  }
  const std::string terrain = tileset.terrain_file();
  if (!terrain.empty() && !is_stream(map) && studio::has_terrain(level)) {
    provide(folder / terrain, dk::terrain_tileset_pixels(palette.palette), images);
  }
  if (const std::string walls = tileset.wall_file(); !walls.empty() && !is_stream(map)) {
    provide(folder / walls, dk::wall_tileset_pixels(palette.palette), images);
  }
  return tileset;
}

}  // namespace cli
