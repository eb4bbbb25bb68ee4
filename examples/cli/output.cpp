#include "output.hpp"

#include <algorithm>
#include <climits>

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

/// Writes one of our tileset's images. One that is there already is kept, since the user may have
/// painted over it.
void provide(const fs::path& path, const dk::Image& ours) {
  if (!fs::exists(fs::symlink_status(path))) return write_file(path, to_png(ours));
  const dk::Image theirs = read_png(path);
  if (theirs.size != ours.size) {
    throw Refusal(path.string(), " is not the ", studio::text_of(ours.size),
                  " image that delvekit writes; move it, or use it with --tileset and --tile-size");
  }
  if (theirs != ours) tell("kept your changes to " + path.string());
}

}  // namespace

studio::Style style_of(const Arguments& arguments) {
  studio::Style style;
  for (const char* name : {"scale", "walls", "palette", "color-by", "spots", "title"}) {
    if (const auto setting = arguments.get(name)) style.set(*setting);
  }
  return style;
}

studio::Style with_solution(studio::Style style, const Arguments& arguments,
                            const studio::Level& level) {
  if (!arguments.get("solution", "false").flag()) return style;
  if (const auto ends = studio::ends_of(level)) style.path = studio::solve(level, *ends);
  return style;
}

Output::Output(const Arguments& arguments) {
  const std::optional<Typed> format = arguments.get("format");
  for (const Typed output : arguments.all("output"))
    targets_.push_back(target_of(output.text, format));
  if (targets_.empty()) targets_.push_back(target_of("-", format));
  read_tileset(arguments);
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
  if (const auto file = arguments.get("tileset")) {
    tileset_file_ = file->text;
    tileset_.file = file->text;
    if (!fs::is_regular_file(tileset_file_)) file->refuse("a tsx, tsj or png file that exists");
    if (!arguments.get("tile-size")) throw Refusal("give --tile-size with --tileset, as in 32x32");
    tileset_.tile = arguments.get("tile-size")->size();
    tileset_.margin = arguments.get("tile-margin", "0").whole();
    tileset_.spacing = arguments.get("tile-spacing", "0").whole();
    if (!tileset_.is_external()) tileset_.image = read_png(tileset_file_).size;
    for (const Target& target : targets_) {
      std::error_code missing;
      if (fs::equivalent(target.path, tileset_file_, missing)) {
        throw Refusal("writing ", target.path.string(), " would overwrite the tileset");
      }
    }
  } else {
    for (const char* name : {"tile-size", "tile-margin", "tile-spacing"}) {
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

void Output::write(const studio::Level& level, const studio::Style& style) const {
  for (const Target& target : targets_) {
    if (target.kind == Kind::terminal && output_takes_color()) {
      studio::Style plain = style;
      plain.scale = 1;
      plain.walls = dk::WallStyle::block;
      print(to_ansi(studio::draw(level, plain)));
      continue;
    }
    const dk::Tileset tileset =
        target.is_tiled() ? tileset_for(target.path, level, style.palette) : tileset_;
    std::optional<Progress> progress;
    if (!is_stream(target.path)) progress.emplace("writing " + target.path.string());
    write_file(target.path, target.kind == Kind::png
                                ? to_png(studio::draw(level, style))
                                : studio::write(level, style, target.format, tileset));
  }
}

dk::Tileset Output::tileset_for(const fs::path& map, const studio::Level& level,
                                const dk::NamedPalette& palette) const {
  const fs::path folder = map.has_parent_path() && !is_stream(map) ? map.parent_path() : ".";
  if (!fs::is_directory(folder))
    throw Refusal("cannot write ", map.string(), ": there is no such folder");
  dk::Tileset tileset = tileset_;
  if (!tileset_file_.empty()) {
    tileset.file =
        fs::proximate(fs::absolute(tileset_file_), fs::absolute(folder)).generic_string();
  } else if (!is_stream(map)) {
    std::string name(tileset.file);
    if (palette.palette != dk::Palette{})
      name.insert(name.rfind('.'), "-" + std::string(palette.name));
    provide(folder / name, dk::tileset_pixels(palette.palette));
    tileset.file = std::move(name);
  }
  const std::string terrain = tileset.terrain_file();
  if (!terrain.empty() && !is_stream(map) && studio::has_terrain(level)) {
    provide(folder / terrain, dk::terrain_tileset_pixels(palette.palette));
  }
  return tileset;
}

}  // namespace cli
