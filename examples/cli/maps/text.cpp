// Maps with a character a tile: ours, other people's, and those of the Moving AI Lab.
#include <algorithm>
#include <array>
#include <map>

#include <delvekit/query/regions.hpp>

#include "lines.hpp"

namespace cli {
namespace {

using studio::Refusal;
using Meanings = std::map<std::string, Meaning, std::less<>>;

/// Looks a character up in --legend, then in the file's own legend, then among the usual ones.
class Alphabet {
 public:
  Alphabet(const Reading& reading, Meanings own) : reading_(reading), own_(std::move(own)) {
    const std::array entries{&legend_.wall,   &legend_.floor,  &legend_.corridor,   &legend_.door,
                             &legend_.hole,   &legend_.water,  &legend_.shallows,   &legend_.lava,
                             &legend_.bridge, &legend_.plants, &legend_.secret_door};
    static_assert(entries.size() == dk::tile_kinds.size());
    for (const auto& [meaning, symbols] : reading.legend.entries()) {
      if (!meaning.spots.empty() || !meaning.tile || meaning.tile == outside) continue;
      const std::size_t kind = dk::detail::kind_index(*meaning.tile);
      *entries[kind] = std::string_view(characters_[kind] += symbols);
    }
    tiles_.emplace(legend_);
  }
  Alphabet(const Alphabet&) = delete;
  Alphabet& operator=(const Alphabet&) = delete;
  ~Alphabet() = default;

  /// Null if it has no meaning.
  const Meaning* operator()(std::string_view character) {
    if (character.size() > 1) return look_up(character);
    const Meaning*& seen = bytes_[static_cast<unsigned char>(character.front())];
    return seen != nullptr ? seen : (seen = look_up(character));
  }

  /// The kinds of tile alone.
  [[nodiscard]] const dk::Legend& legend() const { return legend_; }
  /// Whether the map has this character, and nothing but custom gave it a meaning.
  [[nodiscard]] bool guessed(char character) const {
    return guessed_.find(character) != std::string::npos;
  }

 private:
  const Meaning* look_up(std::string_view character) {
    if (const Meaning* const given = reading_.legend.of_character(character)) return given;
    if (const auto own = own_.find(character); own != own_.end()) return &own->second;
    std::optional<Meaning> meaning = Meaning{(*tiles_)(character)};
    if (meaning->tile == dk::detail::no_tile) {
      meaning = character == "*" ? Meaning{} : usual_meaning(character, reading_.use);
      if (meaning) guessed_ += character;
    }
    return meaning ? &own_.emplace(character, *meaning).first->second : nullptr;
  }

  const Reading& reading_;
  Meanings own_;
  std::array<std::string, dk::tile_kinds.size()> characters_;
  dk::Legend legend_;
  std::optional<dk::detail::LegendReader> tiles_;
  std::array<const Meaning*, 256> bytes_{};
  std::string guessed_;
};

/// Takes out the lines such as "A = lock 0 on door", and the one in which `solve` counts its steps.
Meanings take_own_legend(Lines& lines) {
  Meanings own;
  std::erase_if(lines, [&](const Line& line) {
    const std::string_view text = trimmed(line.text);
    if (text.empty() || text.size() > 1000) return false;
    if (text.find(" step") != text.npos && text.find(" from ") != text.npos) {
      return whole_number(text.substr(0, text.find(' '))).has_value();
    }
    const std::string_view character = dk::detail::first_character(text);
    const std::string_view rest = trimmed(text.substr(character.size()));
    if (!rest.starts_with('=')) return false;
    const std::optional<Meaning> meaning = meaning_of(rest.substr(1));
    if (!meaning && rest.starts_with("= ") &&
        lowered(rest).find_first_not_of("abcdefghijklmnopqrstuvwxyz", 2) >= 5 && rest.size() >= 5) {
      throw Refusal(place_of(line), ": ", quote(rest.substr(2)), " must be ", meaning_words);
    }
    if (meaning && !own.emplace(character, *meaning).second) {
      throw Refusal(place_of(line), ": ", quote(character), " is given a meaning twice");
    }
    return meaning.has_value();
  });
  return own;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(dk::detail::first_character(text).size());
  return count;
}

/// Each row is on the line that it came from, so that messages name that.
template <class Rewrite>
std::string join(const Lines& lines, Rewrite rewrite) {
  std::string text;
  std::size_t number = 1;
  for (const Line& line : lines) {
    text.append(line.line - std::exchange(number, line.line), '\n');
    text += rewrite(line.text);
  }
  return text;
}

/// Where a space is a tile, editors trim it, so short rows are filled up. People also indent with
/// it, which must not open a way round the map: so if it is `open`, the map is the rectangle round
/// the other characters.
std::string squared(Lines lines, bool open, bool& padded) {
  const auto inked = [=](std::string_view row) {
    return open ? row.substr(0, row.find_last_not_of(" \t") + 1) : row;
  };
  const auto has_ink = [&](const Line& line) { return !inked(line.text).empty(); };
  if (std::none_of(lines.begin(), lines.end(), has_ink)) return "";
  lines.erase(std::find_if(lines.rbegin(), lines.rend(), has_ink).base(), lines.end());
  lines.erase(lines.begin(), std::find_if(lines.begin(), lines.end(), has_ink));
  std::size_t indent = open ? SIZE_MAX : 0;
  std::size_t right = 0;
  for (const Line& line : lines) {
    indent = std::min(indent, inked(line.text).find_first_not_of(' '));
    right = std::max(right, count_characters(inked(line.text)));
  }
  limited_size(static_cast<std::int64_t>(right - indent), std::ssize(lines));
  return join(lines, [&](std::string_view whole) {
    padded = padded || count_characters(whole) < right;
    std::string row(inked(whole));
    row.erase(0, indent);
    return row.append(right - indent - std::min(right - indent, count_characters(row)), ' ');
  });
}

/// Where the spaces and the stars of a text are.
struct Seen {
  std::vector<bool> spaces;
  std::vector<dk::Point> stars;
};

Sketch scan(const std::string& text, Alphabet& alphabet, Seen& seen) {
  dk::Legend legend = alphabet.legend();
  // Only a space that the library's legend has is kept at the ends of a row.
  const bool has_spaces = alphabet(" ") != nullptr;
  if (has_spaces && dk::detail::LegendReader(legend)(" ") == dk::detail::no_tile)
    legend.secret_door = " ";
  dk::detail::TextRows rows(text, dk::detail::LegendReader(legend).padding());
  dk::Size size{static_cast<int>(count_characters(rows.next().text)), 1};
  while (!rows.next().text.empty()) ++size.height;
  // Rows that cannot be this long are about to be refused.
  Sketch sketch(std::cmp_greater(size.area(), text.size()) ? dk::Size{} : size);
  size = sketch.tiles().size();

  std::string_view unknown;
  const auto read = [&](dk::Point p, std::string_view character) {
    const Meaning* const meaning = alphabet(character);
    if (meaning == nullptr) unknown = character;
    if (meaning == nullptr || !size.contains(p)) return meaning != nullptr;
    if (meaning->tile && meaning->spots.empty()) {
      sketch[p] = *meaning->tile;
    } else {
      sketch.put(p, *meaning);
      if (character == "*") seen.stars.push_back(p);
    }
    if (has_spaces) seen.spaces.push_back(character == " ");
    return true;
  };
  const dk::Result<dk::Size> result = dk::detail::scan_text(text, legend, read);
  if (result) return sketch;
  const std::string_view why = result.error().what();
  if (unknown == " " || (!has_spaces && why.find("indented") != why.npos)) {
    throw Refusal(why, "; if spaces are tiles, give --legend 'floor= ' or 'wall= '");
  }
  throw Refusal(why, unknown.empty() ? "" : "; --legend changes it");
}

/// Open spaces at the edge are floor in a maze with a way in. But where walls close a region off,
/// those round it are outside: all of them if the start is within, or else each stretch that is in
/// plain sight of the edge.
void close_margins(Sketch& sketch, const std::vector<bool>& spaces) {
  const dk::Rect all = dk::bounds_of(sketch.tiles());
  const dk::Regions regions = dk::regions(sketch.tiles());
  const auto is_closed = [&](const dk::Region& it) { return all.grown(-1).contains(it.bounds); };
  if (std::none_of(regions.begin(), regions.end(), is_closed)) return;
  const int home = sketch.start() ? regions.at(*sketch.start()) : dk::no_region;
  const auto index = [&](dk::Point p) { return static_cast<std::size_t>(p.y * all.width + p.x); };

  std::vector<bool> margin(spaces.size());
  const auto look = [&](dk::Point p, dk::Point step) {
    for (; all.contains(p) && spaces[index(p)]; p = p + step) margin[index(p)] = true;
  };
  for (int x = 0; x < all.width; ++x) {
    look({x, 0}, {0, 1});
    look({x, all.height - 1}, {0, -1});
  }
  for (int y = 0; y < all.height; ++y) {
    look({0, y}, {1, 0});
    look({all.width - 1, y}, {-1, 0});
  }
  if (home != dk::no_region && is_closed(regions[home])) margin = spaces;

  std::vector<bool> stays(static_cast<std::size_t>(regions.count()));
  const auto stays_at = [&](dk::Point p) { return stays[static_cast<std::size_t>(regions.at(p))]; };
  dk::detail::for_each_point(all, [&](dk::Point p) {
    if (regions.at(p) == dk::no_region) return;
    if (!margin[index(p)] || is_closed(regions[regions.at(p)])) stays_at(p) = true;
  });
  int closed = 0;
  dk::detail::for_each_point(all, [&](dk::Point p) {
    if (regions.at(p) == dk::no_region || stays_at(p)) return;
    sketch[p] = outside;
    ++closed;
  });
  if (closed == 0) return;
  sketch.remarks = {std::to_string(closed) + " spaces round the walls are read as outside the map"};
}

/// Some people draw walls with stars, so they must be what `solve` draws: one shortest walk.
void require_walk(const Sketch& sketch, const std::vector<dk::Point>& stars) {
  const dk::Size size = sketch.tiles().size();
  studio::Level alone{dk::Grid(size.width, size.height)};
  for (const dk::Point p : stars) alone.grid.set(p, dk::Tile::floor);
  // The furthest from any tile of a walk is one of its ends.
  const studio::Ends ends = *studio::ends_of(alone, studio::ends_of(alone, stars.front())->to);
  if (studio::solve({sketch.tiles()}, ends).size() == stars.size()) return;
  throw Refusal(
      "its '*' are no shortest walk, as solve draws; give --legend 'wall=*' or 'floor=.*'");
}

Sketch read_characters(const Lines& lines, Alphabet& alphabet, Use use) {
  const Meaning* const space = alphabet(" ");
  const bool is_open = space != nullptr && dk::is_walkable(space->tile.value_or(dk::Tile::floor));
  bool padded = false;
  Seen seen;
  Sketch sketch = scan(space != nullptr ? squared(lines, is_open, padded)
                                        : join(lines, [](std::string_view row) { return row; }),
                       alphabet, seen);
  if (padded) sketch.remarks.emplace_back("short rows are filled up with spaces");
  if (is_open && use == Use::map) close_margins(sketch, seen.spaces);
  if (alphabet.guessed('*')) require_walk(sketch, seen.stars);
  if (alphabet.guessed('X') || alphabet.guessed('x')) {
    sketch.remarks.emplace_back("X is read as outside the mask; --legend changes that");
  }
  return sketch;
}

}  // namespace

std::optional<Meaning> usual_meaning(std::string_view character, Use use) {
  if (character == "@") return meaning_of("start");
  if (character == ">") return meaning_of("goal");
  if (use == Use::mask && lowered(character) == "x") return Meaning{outside};
  return std::nullopt;
}

Sketch read_text(Lines lines, const Reading& reading) {
  Meanings own = take_own_legend(lines);
  // A character that nobody's legend has.
  constexpr char wall = '\x01';
  const std::optional<std::string> thick = thicken_walls(lines, wall);
  if (!thick) {
    Alphabet alphabet(reading, std::move(own));
    return read_characters(lines, alphabet, reading.use);
  }
  own.emplace(std::string(1, wall), Meaning{dk::Tile::wall});
  own.emplace(" ", Meaning{dk::Tile::floor});
  Alphabet alphabet(reading, std::move(own));
  Sketch sketch = read_characters(lines_of(*thick), alphabet, reading.use);
  sketch.remarks.push_back("its thin walls are read as " + studio::text_of(sketch.tiles().size()) +
                           " tiles");
  return sketch;
}

Sketch read_moving_ai(Lines lines, const Reading& reading) {
  std::map<std::string, std::int64_t> header;
  auto line = lines.begin();
  for (; line != lines.end() && lowered(trimmed(line->text)) != "map"; ++line) {
    const std::vector<std::string_view> words = split(line->text.substr(0, 100), " \t");
    if (words.empty()) continue;
    const std::string name = lowered(words.front());
    const std::optional<std::int64_t> number = whole_number(words.back());
    const bool fits = name == "type" || ((name == "height" || name == "width") && number);
    if (words.size() != 2 || !fits || !header.emplace(name, number.value_or(0)).second) {
      throw Refusal(place_of(*line), ": ", quote(line->text),
                    " is no part of a Moving AI header, which has type, height, width and map");
    }
  }
  if (line == lines.end() || header.size() != 3) {
    throw Refusal("a Moving AI map must begin with the lines type, height, width and map");
  }
  const dk::Size size = limited_size(header["width"], header["height"]);
  lines.erase(lines.begin(), line + 1);

  Meanings own = take_own_legend(lines);
  using enum dk::Tile;
  for (const auto& [characters, tile] : {std::pair<std::string_view, dk::Tile>{".Gg", floor},
                                         {"@OoTt", wall},
                                         {"Ss", shallows},
                                         {"Ww", water}}) {
    for (const char character : characters) own.emplace(std::string(1, character), Meaning{tile});
  }
  Alphabet alphabet(reading, std::move(own));
  Sketch sketch = read_characters(lines, alphabet, reading.use);
  if (sketch.tiles().size() == size) return sketch;
  throw Refusal("its header says ", studio::text_of(size), ", but it has ",
                studio::text_of(sketch.tiles().size()), " tiles");
}

}  // namespace cli
