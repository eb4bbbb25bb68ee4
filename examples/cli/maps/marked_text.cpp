#include "marked_text.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <delvekit/io/text.hpp>

#include "meaning.hpp"

namespace cli {
namespace {

std::string usual_character(const Spot& spot) {
  using enum Spot::Type;
  if (spot.type == start || spot.type == entrance) return "@";
  if (spot.type == exit || spot.name == "goal" || spot.name == "down") return ">";
  if (spot.type == marker) return spot.name == "up" ? "<" : "";
  if (spot.type == shortcut) return "/";
  if (spot.kind == dk::small_key) return spot.type == lock ? "&" : "$";
  if (spot.kind >= 26) return "";
  return {static_cast<char>((spot.type == lock ? 'A' : 'a') + spot.kind)};
}

/// Digits and signs, then letters from Latin Extended on, and then Chinese characters.
std::string spare_character(std::size_t number) {
  constexpr std::string_view signs = "123456789?()[]\\_";
  if (number < signs.size()) return {signs[number]};
  const auto bits = [](std::size_t lead, std::size_t code) {
    return static_cast<char>(lead | (code & 63));
  };
  std::size_t code = number - signs.size() + 0x100;
  if (code < 0x250) return {bits(0xC0, code >> 6), bits(0x80, code)};
  code += 0x4E00 - 0x250;
  if (code > 0x9FFF)
    throw studio::Refusal("text has too few characters for these spots; write JSON");
  return {bits(0xE0, code >> 12), bits(0x80, code >> 6), bits(0x80, code)};
}

}  // namespace

std::string to_marked_text(const studio::Level& level, const std::vector<dk::Point>& path) {
  std::vector<dk::Point> places;
  std::map<std::pair<int, int>, Meaning> meanings;
  const auto add = [&](dk::Point p, const Spot& spot) {
    Meaning& meaning = meanings[{p.x, p.y}];
    if (meaning.spots.empty()) places.push_back(p);
    if (level.grid.get(p) != dk::Tile::floor) meaning.tile = level.grid.get(p);
    meaning.spots.push_back(spot);
  };
  if (level.layout) {
    using enum Spot::Type;
    const dk::Layout& layout = *level.layout;
    const auto add_markers = [&](bool goals) {
      for (const auto& [name, at] : layout.markers) {
        if ((name == "goal") != goals || !is_word(name.view())) continue;
        add(at, {.type = marker, .name = std::string(name.view())});
      }
    };
    add(layout.start, {start});
    if (layout.entrance) add(*layout.entrance, {entrance});
    add_markers(true);
    if (layout.exit) add(*layout.exit, {exit});
    for (const dk::Lock& it : layout.locks) add(it.at, {lock, it.kind, it.group});
    for (const dk::Key& it : layout.keys) add(it.at, {key, it.kind});
    for (const dk::Shortcut& it : layout.shortcuts)
      add(it.at, {.type = shortcut, .group = it.group, .opens_from = it.opens_from});
    add_markers(false);
  }

  // Text keeps no order of its own, and so must come out the same whatever the layout's is.
  const auto rank = [&](dk::Point p) {
    const Spot& first = meanings[{p.x, p.y}].spots.front();
    return std::tuple(first.name == "goal" ? Spot::Type::entrance : first.type, first.kind, p.y,
                      p.x);
  };
  std::sort(places.begin(), places.end(),
            [&](dk::Point a, dk::Point b) { return rank(a) < rank(b); });

  std::vector<dk::Mark> marks;
  marks.reserve(path.size() + places.size());
  for (const dk::Point p : path) marks.push_back({p, "*"});
  std::string legend = path.empty() ? "" : "* = walk\n";
  // Places that differ in anything, be it only the tile, get different characters.
  std::map<std::string, std::string> characters;
  std::set<std::string> taken{""};
  std::size_t spares = 0;
  for (const dk::Point p : places) {
    const Meaning& meaning = meanings[{p.x, p.y}];
    const auto [entry, is_new] = characters.try_emplace(words_for(meaning));
    if (is_new) {
      entry->second = usual_character(meaning.spots.front());
      if (!taken.insert(entry->second).second) entry->second = spare_character(spares++);
      legend += entry->second + " = " + entry->first + '\n';
    }
    marks.push_back({p, entry->second});
  }
  return dk::to_text(level.grid, {}, marks) + (legend.empty() ? "" : '\n' + legend);
}

}  // namespace cli
