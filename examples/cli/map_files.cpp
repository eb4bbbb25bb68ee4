#include "map_files.hpp"

#include <delvekit/data/json_value.hpp>
#include <delvekit/data/level_data.hpp>

#include "maps/lines.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

using studio::Refusal;

/// A game may have changed its level before saving it, and any that the command wrote must open.
constexpr dk::LoadOptions generous{
    .allow_edits = true, .max_bytes = std::size_t{1} << 31, .max_values = std::size_t{1} << 26};

/// Puts the file's name before any error in its content.
template <class Read>
auto naming_file(const fs::path& path, Read read) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Refusal(cli::name_of(path), ": ", error.what());
  }
}

Sketch sketch_in(const std::string& content, MapFormat format, const fs::path& path,
                 Reading reading) {
  reading.open = [&](const fs::path& relative) {
    const fs::path file = (is_stream(path) ? "." : path.parent_path()) / relative;
    // The map chose this name, and a pipe or a device might never end.
    if (is_stream(file)) throw Refusal("it is not a plain file");
    return read_file(file);
  };
  Sketch sketch = read_sketch(content, format, reading);
  if (format == MapFormat::csv && !lowered(path.extension().string()).ends_with("sv")) {
    sketch.remarks.emplace_back("read as CSV; if its separator is a tile, name it in --legend");
  }
  return sketch;
}

void tell_remarks(const Sketch& sketch, const fs::path& path) {
  for (const std::string& remark : sketch.remarks) tell(cli::name_of(path) + ": " + remark);
}

studio::Level level_in(const std::string& content, const fs::path& path, const Reading& reading) {
  return naming_file(path, [&] {
    const MapFormat format = format_of(content, path.extension().string(), reading.legend);
    if (format != MapFormat::json) {
      Sketch sketch = sketch_in(content, format, path, reading);
      tell_remarks(sketch, path);
      return std::move(sketch).to_level();
    }
    dk::LevelData saved = dk::from_json(content, generous).value();
    if (saved.layout && !dk::is_walkable(saved.grid.get(saved.layout->start))) {
      throw Refusal("layout.start must be on a walkable tile");
    }
    studio::Level level{std::move(saved.grid), std::move(saved.layout)};
    for (const auto& [name, value] : saved.properties) {
      level.notes.push_back({std::string(name), std::string(value)});
    }
    return level;
  });
}

/// The place of something in `old` that `kept` lacks, such as ".layout.traps".
// NOLINTNEXTLINE(misc-no-recursion): a document is at most 64 deep
std::optional<std::string> first_lost(const dk::JsonValue& old, const dk::JsonValue& kept) {
  if (old.is_scalar()) return old.text == kept.text ? std::nullopt : std::optional<std::string>("");
  const bool is_list = old.kind == dk::JsonValue::Kind::list;
  for (std::size_t i = 0; i < old.items.size(); ++i) {
    const dk::JsonValue& item = old.items[i];
    if (i >= kept.items.size() && (is_list || !kept)) return "";
    const bool in_step = is_list || (i < kept.items.size() && kept.items[i].name == item.name);
    if (const auto rest = first_lost(item, in_step ? kept.items[i] : kept[item.name])) {
      return (is_list ? '[' + std::to_string(i) + ']' : '.' + item.name) + *rest;
    }
  }
  return std::nullopt;
}

bool has_comments(std::string_view json) {
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '/' && !in_string) return true;
    if (json[i] == '"') in_string = !in_string;
    if (json[i] == '\\') ++i;
  }
  return false;
}

/// What a file would lose if it were replaced by this.
std::optional<std::string> loss(const std::string& old, const std::string& replacement,
                                MapFormat format) {
  if (old == replacement) return std::nullopt;
  if (format == MapFormat::json) {
    const dk::Result<dk::JsonValue> kept = dk::JsonValue::parse(replacement);
    if (!kept) return "its layout";
    if (has_comments(old)) return "its comments";
    const std::optional<std::string> place = first_lost(dk::JsonValue::parse(old).value(), *kept);
    return place ? std::optional(place->substr(1)) : std::nullopt;
  }
  if (format != MapFormat::text) return "what only that kind of file holds";
  const Lines before = lines_of(old);
  const Lines after = lines_of(replacement);
  std::size_t next = 0;
  for (const Line& line : before) {
    if (trimmed(line.text).empty()) continue;
    if (next == after.size() || trimmed(line.text) != after[next++].text) {
      return "the way that " + place_of(line) + " is drawn";
    }
  }
  return std::nullopt;
}

fs::path path_of_map(const Arguments& arguments) {
  if (!arguments.get("map") && input_is_terminal())
    throw Refusal("name a map file, or pipe one in");
  return arguments.get("map", "-").text;
}

Reading reading_of(const Arguments& arguments, Use use) {
  Reading reading{use};
  for (const studio::Typed setting : arguments.all("legend")) reading.legend.add(setting.text);
  if (const auto scale = arguments.get("map-scale")) reading.scale = scale->whole(1, 1024);
  return reading;
}

}  // namespace

std::string load_map(const Arguments& arguments, const fs::path& path, Use use) {
  const Reading reading = reading_of(arguments, use);
  std::string content = read_file(path);
  const MapFormat format = naming_file(
      path, [&] { return format_of(content, path.extension().string(), reading.legend); });
  if (use != Use::prefab || format == MapFormat::json)
    return dk::to_text(level_in(content, path, reading).grid);
  // The plan has a legend and glyphs for it.
  if (format == MapFormat::text) return content;
  return naming_file(path, [&] {
    Sketch sketch = sketch_in(content, format, path, reading);
    std::string text = sketch.to_prefab();
    tell_remarks(sketch, path);
    return text;
  });
}

studio::Level map_of(const Arguments& arguments) {
  const Reading reading = reading_of(arguments, Use::map);
  const fs::path path = path_of_map(arguments);
  return level_in(read_file(path), path, reading);
}

studio::Level map_to_convert(const Arguments& arguments, const Output& output) {
  const fs::path path = path_of_map(arguments);
  if (path == "-" || !is_output(path)) return map_of(arguments);
  const Reading reading = reading_of(arguments, Use::map);
  const std::string content = read_file(path, true);
  studio::Level level = level_in(content, path, reading);
  const MapFormat format = format_of(content, path.extension().string(), reading.legend);
  std::optional<std::string> lost = loss(content, output.replacement_of(path, level), format);
  if (format == MapFormat::text && arguments.get("solution", "false").flag()) {
    lost = "the tiles under the solution";
  }
  if (!lost) return level;
  throw Refusal("converting ", cli::name_of(path), " in place would lose ", *lost,
                "; write to another file");
}

}  // namespace cli
