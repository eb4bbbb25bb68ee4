// Which reader a file is for.
#include "readers.hpp"

#include <algorithm>

#include "lines.hpp"

namespace cli {
namespace {

using studio::Refusal;

std::string_view without_mark(std::string_view text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

/// Text that was copied from a web page has no-break spaces.
std::string with_plain_spaces(std::string_view text, const Symbols& legend) {
  constexpr std::string_view no_break = "\xC2\xA0";
  std::string plain;
  if (legend.of_character(no_break) == nullptr) {
    for (std::size_t at = text.find(no_break); at != text.npos; at = text.find(no_break)) {
      plain.append(text.substr(0, at)) += ' ';
      text.remove_prefix(at + no_break.size());
    }
  }
  return std::move(plain.append(text));
}

bool has_letter(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
  });
}

/// Such text is what `generate --floors` prints.
void refuse_stack(const Lines& lines) {
  const auto is_heading = [](const Line& line) {
    const std::string_view text = trimmed(line.text);
    return lowered(text.substr(0, 6)) == "floor " && whole_number(text.substr(6));
  };
  if (std::count_if(lines.begin(), lines.end(), is_heading) < 2) return;
  throw Refusal(
      "it has several floors; write each to a file of its own with -o FILE, or pick one with "
      "--floor");
}

/// A title is not passed over, since it may be a row with a slip in it. But it is named.
template <class Read>
Sketch naming_titles(std::string_view text, const Reading& reading, Read read) {
  try {
    return read(lines_of(text), reading);
  } catch (const Refusal& refusal) {
    Lines rest = lines_of(text);
    refuse_stack(rest);
    std::erase_if(rest, [](const Line& line) { return trimmed(line.text).empty(); });
    if (rest.empty() || !has_letter(rest.front().text)) throw;
    const Line title = rest.front();
    for (int dropped = 1; dropped <= 4 && rest.size() > 2; ++dropped) {
      rest.erase(rest.begin());
      try {
        read(rest, reading);
      } catch (const Refusal&) {
        continue;
      }
      throw Refusal(refusal.what(), ". If ", quote(trimmed(title.text)),
                    " is a title, remove it: the map reads from ", place_of(rest.front()));
    }
    throw;
  }
}

}  // namespace

Lines lines_of(std::string_view text) {
  if (const dk::Problem problem = dk::detail::validate_text(text)) throw Refusal(problem->what());
  Lines lines;
  dk::detail::TextRows rows(text, "");
  for (Line line = rows.next(); !line.text.empty(); line = rows.next()) {
    if (line.line > std::size_t{1} << 24) throw Refusal("it is past the limit of 2^24 lines");
    lines.push_back(line);
  }
  return lines;
}

MapFormat format_of(std::string_view content, std::string_view extension, const Symbols& legend) {
  const std::string named = lowered(extension);
  if (content.empty()) throw Refusal("it is empty");
  if (content.starts_with("\x89PNG")) return MapFormat::png;
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    throw Refusal("line 1, column 1: the text is UTF-16; save it as UTF-8");
  }
  if (named == ".png" || content.substr(0, 1024).find('\0') != content.npos) {
    throw Refusal("it is neither UTF-8 text nor a PNG; save a picture as PNG, and a sheet as CSV");
  }
  const std::string_view text = trimmed(without_mark(content));
  if (named == ".tmx" || named == ".tmj" || text.starts_with("<?xml") || text.starts_with("<map") ||
      text.starts_with("<svg")) {
    return MapFormat::tiled;
  }
  if (named == ".json" || (text.starts_with('{') && named != ".txt")) {
    const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
    // In one of ours, "layers" and "tilesets" could only be properties, whose values are strings.
    const std::size_t list = text.find("\"tilesets\"");
    const bool is_tiled =
        list != text.npos && has("\"layers\"") && text.find('[', list) < text.find('"', list + 10);
    return is_tiled ? MapFormat::tiled : MapFormat::json;
  }
  const std::string head = lowered(text.substr(0, 1024));
  if (head.find("octile") != head.npos && head.find("height") != head.npos) {
    return MapFormat::moving_ai;
  }
  const bool is_csv = named == ".csv" || named == ".tsv" || looks_like_csv(content, legend);
  return is_csv ? MapFormat::csv : MapFormat::text;
}

Sketch read_sketch(std::string_view content, MapFormat format, const Reading& reading) {
  if (format == MapFormat::png) return read_picture(content, reading);
  if (format == MapFormat::tiled) return read_tiled(without_mark(content), reading);
  if (format == MapFormat::text && reading.legend.entries().empty()) {
    // Most maps are only tiles, which the library reads several times as fast.
    if (dk::Result<dk::Grid> tiles = dk::from_text(content)) return Sketch(std::move(*tiles));
  }
  const std::string text = with_plain_spaces(content, reading.legend);
  if (format == MapFormat::moving_ai) return read_moving_ai(lines_of(text), reading);
  return naming_titles(text, reading, format == MapFormat::csv ? read_csv : read_text);
}

}  // namespace cli
