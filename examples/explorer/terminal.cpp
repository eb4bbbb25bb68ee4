#include "terminal.hpp"

#include <clocale>
#include <cstdlib>
#include <stdexcept>
#include <string>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <unistd.h>

namespace explorer {
namespace {

/// The nearest of the eight basic colours that shows on black.
short basic(short color) {
  if (color >= 232) return COLOR_WHITE;
  const int red = (color - 16) / 36;
  const int green = (color - 16) / 6 % 6;
  const int blue = (color - 16) % 6;
  const auto strong = [&](int part) { return 3 * part >= red + green + blue; };
  return static_cast<short>((strong(red) ? COLOR_RED : 0) | (strong(green) ? COLOR_GREEN : 0) |
                            (strong(blue) ? COLOR_BLUE : 0));
}

/// A stand-in where the locale has only ASCII.
wchar_t printable(wchar_t glyph) {
  if (glyph < 128 || MB_CUR_MAX > 1) return glyph;
  return glyph == L'·' ? L'.' : L'&';
}

}  // namespace

Terminal::Terminal() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    throw std::runtime_error("the game needs a terminal for both its input and its output");
  }
  std::setlocale(LC_CTYPE, "");
  if (newterm(nullptr, stdout, stdin) == nullptr || tigetstr("cup") == nullptr) {
    endwin();
    throw std::runtime_error("TERM must name a terminal that can move its cursor, such as xterm");
  }
  cbreak();
  noecho();
  keypad(stdscr, true);
  set_escdelay(100);
  curs_set(0);
  start_color();
  bkgd(static_cast<chtype>(COLOR_PAIR(pair_of({}))));
}

Terminal::~Terminal() { endwin(); }

dk::Size Terminal::size() const { return {COLS, LINES}; }

void Terminal::wipe() { erase(); }

dk::Point Terminal::write(dk::Point at, std::wstring_view text, Ink ink) {
  wattr_set(stdscr, ink.bold ? A_BOLD : A_NORMAL, pair_of(ink), nullptr);
  for (const wchar_t glyph : text) {
    const wchar_t shown = printable(glyph);
    if (size().contains(at)) mvaddnwstr(at.y, at.x, &shown, 1);
    ++at.x;
  }
  return at;
}

dk::Point Terminal::write(dk::Point at, std::string_view ascii, Ink ink) {
  return write(at, std::wstring(ascii.begin(), ascii.end()), ink);
}

void Terminal::show() { refresh(); }

int Terminal::read() {
  // Short waits, since ncurses sees a resize that came just before one only when it ends.
  timeout(250);
  int key = ERR;
  while (key == ERR && isatty(STDIN_FILENO) != 0) key = getch();
  switch (key) {
    case KEY_UP:
      return keys::north;
    case KEY_RIGHT:
      return keys::east;
    case KEY_DOWN:
      return keys::south;
    case KEY_LEFT:
      return keys::west;
    case KEY_ENTER:
      return '\n';
    case ERR:
      return keys::closed;
    default:
      return key < KEY_MIN ? key : keys::redraw;  // a resize, too
  }
}

bool Terminal::has_key(int milliseconds) {
  timeout(milliseconds);
  const int key = getch();
  return key != ERR && ungetch(key) != ERR;
}

short Terminal::pair_of(Ink ink) {
  if (!has_colors()) return 0;
  if (COLORS < 256) ink = {ink.fore == Ink{}.back ? basic(ink.back) : basic(ink.fore), COLOR_BLACK};
  const auto [pair, is_new] =
      pairs_.try_emplace({ink.fore, ink.back}, static_cast<short>(pairs_.size() + 1));
  if (is_new) init_pair(pair->second, ink.fore, ink.back);
  return pair->second;
}

}  // namespace explorer
