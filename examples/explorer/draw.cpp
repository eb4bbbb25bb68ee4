#include "draw.hpp"

#include <algorithm>
#include <cwchar>

#include <delvekit/query/light.hpp>

namespace explorer {
namespace {

/// A colour in memory, and then from the rim of the torchlight to its heart.
using Ramp = std::array<short, 6>;
constexpr Ramp stone{237, 240, 95, 137, 179, 222};
constexpr Ramp mortar{60, 137, 137, 179, 137, 179};
constexpr Ramp ground{233, 234, 235, 236, 237, 238};
constexpr Ramp grit{60, 95, 137, 179, 222, 229};
constexpr Ramp depths{239, 60, 60, 60, 61, 61};
constexpr Ramp deep_water{17, 18, 19, 19, 20, 26};
constexpr Ramp shallow_water{23, 24, 24, 31, 31, 38};
constexpr Ramp embers{52, 124, 160, 160, 196, 202};
constexpr Ramp planks{58, 94, 94, 130, 130, 136};
constexpr Ramp leaves{22, 28, 34, 70, 76, 112};

constexpr short black = Ink{}.back;
constexpr short panel = 235;
constexpr short faint = 244;
constexpr short bright = 231;
constexpr short wood = 208;
constexpr std::array<short, 3> metal_colors{136, 255, 226};
constexpr std::array<short, 3> key_colors{203, 83, 75};

/// A tile is two columns wide, which is about square.
struct Cell {
  wchar_t left = ' ';
  Ink ink{};
  wchar_t right = ' ';
};

Cell cell_of(const Thing& thing, short back = panel) {
  const auto number = static_cast<std::size_t>(thing.number);
  const auto letter = [&](wchar_t first) { return static_cast<wchar_t>(first + thing.number); };
  switch (thing.kind) {
    case Thing::entrance:
      return {'<', {bright, 28, true}};
    case Thing::up:
      return {'<', {bright, 61, true}};
    case Thing::down:
      return {'>', {bright, 61, true}};
    case Thing::lock:
      return {letter('A'), {black, key_colors.at(number), true}};
    case Thing::open_door:
      return {'\'', {wood, back, true}};
    case Thing::key:
      return {letter('a'), {key_colors.at(number), back, true}};
    case Thing::treasure:
      return {L'☼', {226, back, true}};
    default:
      return {'$', {metal_colors[thing.metal()], back, true}};
  }
}

Cell cell_at(const Game& game, dk::Point p) {
  const Level& level = game.level();
  const dk::Visibility seen = level.fog.at(p);
  if (seen == dk::Visibility::unseen) return {};
  const float light = dk::torchlight(game.view(), p);
  const std::size_t shade =
      seen == dk::Visibility::visible ? 1 + static_cast<std::size_t>(light * 4.99F) : 0;

  if (p == game.player()) return {'@', {bright, ground[shade], true}};
  if (const Thing* thing = level.thing_at(p)) return cell_of(*thing, ground[shade]);
  switch (level.apparent(p)) {
    case dk::Tile::wall:
      return {'#', {mortar[shade], stone[shade]}, '#'};
    case dk::Tile::door:
      return {'+', {wood, 52, true}};
    case dk::Tile::hole:
      return {':', {depths[shade], black}, ':'};
    case dk::Tile::water:
      return {'~', {shade == 0 ? short{25} : short{75}, deep_water[shade]}, '~'};
    case dk::Tile::shallows:
      return {';', {shade == 0 ? short{30} : short{123}, shallow_water[shade]}};
    case dk::Tile::lava:
      return {'^', {shade == 0 ? short{124} : short{220}, embers[shade]}, '^'};
    case dk::Tile::bridge:
      return {'=', {grit[shade], planks[shade]}, '='};
    case dk::Tile::plants:
      return {'"', {leaves[shade], ground[shade]}, '"'};
    default:
      return {L'·', {grit[shade], ground[shade]}};
  }
}

/// The first tile on screen along one axis. A map that fits is centred, and a longer one scrolls.
int camera(int focus, int screen, int map) {
  return map <= screen ? (map - screen) / 2 : std::clamp(focus - screen / 2, 0, map - screen);
}

void draw_map(Terminal& terminal, const Game& game, const Interface& interface) {
  const bool aiming = interface.mode == Interface::aiming;
  const dk::Point focus = aiming ? interface.cursor : game.player();
  const dk::Size screen{terminal.size().width / 2, terminal.size().height - 3};
  const dk::Size map = game.level().grid.size();
  const dk::Point corner{camera(focus.x, screen.width, map.width),
                         camera(focus.y, screen.height, map.height)};

  const auto put = [&](dk::Point p, Cell cell) {
    const dk::Point at = p - corner;
    if (!screen.contains(at)) return;
    terminal.write({2 * at.x, at.y + 1}, std::wstring{cell.left, cell.right}, cell.ink);
  };
  // The glyph changes too, for terminals without colours.
  const auto highlight = [&](dk::Point p, wchar_t glyph, short back) {
    Cell cell = cell_at(game, p);
    const bool is_bare = p != game.player() && game.level().thing_at(p) == nullptr;
    if (is_bare && dk::ground_tiles.contains(game.level().grid.get(p)))
      cell = {glyph, {grit.back()}};
    if (cell.ink.fore != black) cell.ink.back = back;
    put(p, cell);
  };

  for (int y = 0; y < screen.height; ++y) {
    for (int x = 0; x < screen.width; ++x) {
      put(corner + dk::Point{x, y}, cell_at(game, corner + dk::Point{x, y}));
    }
  }
  if (interface.shows_range) {
    game.move_range().for_each(
        [&](dk::Point p, int steps) { highlight(p, static_cast<wchar_t>('0' + steps), 23); });
  }
  if (!aiming) return;
  for (const dk::Point p : game.route_to(focus).value_or(dk::Path{}).points) highlight(p, '*', 54);
  put(focus, {cell_at(game, focus).left, {black, bright, true}, 'X'});
}

void draw_status(Terminal& terminal, const Game& game) {
  const Settings& settings = game.settings();
  terminal.write({}, std::string(static_cast<std::size_t>(terminal.size().width), ' '),
                 {faint, panel});
  dk::Point at{1, 0};
  const auto say = [&](const std::string& text, short color) {
    at = terminal.write(at, text + "  ", {color, panel});
  };
  const auto show = [&](const Thing& thing) {
    const Cell cell = cell_of(thing);
    at = terminal.write(at, std::wstring{cell.left, cell.right}, cell.ink);
  };
  say(settings.endless
          ? "Endless"
          : "Floor " + std::to_string(game.depth() + 1) + "/" + std::to_string(settings.floors),
      bright);
  for (std::size_t metal = 0; metal < metals.size(); ++metal) {
    say("$" + std::to_string(game.score().coins[metal]), metal_colors[metal]);
  }
  for (const int key : game.level().keys) show({Thing::key, {}, key});
  if (game.score().treasure) show({Thing::treasure, {}});
  say(" at " + game.position(), faint);
  say(std::string(settings.generator.name) + " " + std::to_string(settings.seed), faint);
}

std::string message_of(const Game& game, const Interface& interface) {
  if (interface.mode == Interface::leaving) {
    return game.level().has(Thing::entrance, game.player()) ? "Leave the dungeon? (y/n)"
                                                            : "Give up? (y/n)";
  }
  if (interface.mode == Interface::aiming) {
    const std::optional<dk::Path> route = game.route_to(interface.cursor);
    const Thing* thing = game.level().thing_at(interface.cursor);
    const std::string goal = thing != nullptr ? name_of(*thing) : "this tile";
    if (!route) return "You know no way to " + goal + ".";
    return "Travel to " + goal + ", distance " + std::to_string(route->points.size() - 1) + ".";
  }
  const Thing* underfoot = game.level().thing_at(game.player());
  if (!game.message().empty()) return game.message();
  if (underfoot != nullptr) return "You are at " + name_of(*underfoot) + ".";
  const std::string role(game.level().role_at(game.player()));
  return role.empty() ? "" : "You are in the " + role + (role == "hall" ? "." : " room.");
}

void draw_help(Terminal& terminal) {
  constexpr std::array lines{L"                                                    ",
                             L"  wasd, arrows  walk, or open a door                ",
                             L"  Enter, <, >   take stairs, or leave               ",
                             L"  x             explore until something happens     ",
                             L"  t             travel to a tile that you remember  ",
                             L"  f             search for secret doors near you    ",
                             L"  r             show the move range                 ",
                             L"  b             banish yourself out of sight        ",
                             L"  q             quit                                ",
                             L"                                                    ",
                             L"  + door   A locked door   a its key   :: hole      ",
                             L"  $ money  ☼ treasure      < > stairs               ",
                             L"  ~~ deep water   ; shallows   == bridge   ^^ lava  ",
                             L"                                                    "};
  dk::Point at{std::max(0, (terminal.size().width - static_cast<int>(std::wcslen(lines[0]))) / 2),
               std::max(1, (terminal.size().height - static_cast<int>(lines.size())) / 2)};
  for (const wchar_t* line : lines) {
    terminal.write(at, line, {bright, panel});
    ++at.y;
  }
}

const char* keys_of(const Interface& interface) {
  if (interface.shows_help) return "Press any key";
  switch (interface.mode) {
    case Interface::aiming:
      return "wasd aim   Tab next landmark   Enter go   Esc cancel";
    case Interface::leaving:
      return "y leave   n stay";
    default:
      return "? help  wasd walk  x explore  t travel  f search  r range  b banish  q quit";
  }
}

}  // namespace

void draw(Terminal& terminal, const Game& game, const Interface& interface) {
  terminal.wipe();
  const auto [width, height] = terminal.size();
  if (width < 26 || height < 8) {
    terminal.write({}, "Too small: need 26x8");
  } else {
    draw_status(terminal, game);
    draw_map(terminal, game, interface);
    terminal.write({1, height - 2}, message_of(game, interface), {bright});
    terminal.write({1, height - 1}, keys_of(interface), {faint});
    if (interface.shows_help) draw_help(terminal);
  }
  terminal.show();
}

}  // namespace explorer
