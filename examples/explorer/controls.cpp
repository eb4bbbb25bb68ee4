#include "controls.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "draw.hpp"

namespace explorer {
namespace {

std::optional<dk::Direction> direction_of(int key) {
  if (key == 'w' || key == keys::north) return dk::Direction::north;
  if (key == 'd' || key == keys::east) return dk::Direction::east;
  if (key == 's' || key == keys::south) return dk::Direction::south;
  if (key == 'a' || key == keys::west) return dk::Direction::west;
  return std::nullopt;
}

class Controls {
 public:
  Controls(Terminal& terminal, Game& game) : terminal_(terminal), game_(game) {}

  void run() {
    while (interface_.mode != Interface::finished) {
      draw(terminal_, game_, interface_);
      const int key = terminal_.read();
      if (key == keys::closed) return;
      if (key != keys::redraw) press(key < 128 ? std::tolower(key) : key);
    }
  }

 private:
  void press(int key) {
    if (interface_.shows_help || key == '?') {
      interface_.shows_help = !interface_.shows_help;
      return;
    }
    switch (std::exchange(interface_.mode, Interface::walking)) {
      case Interface::walking:
        return walk(key);
      case Interface::aiming:
        return aim(key);
      case Interface::leaving:
        return answer(key);
      default:
        return;
    }
  }

  void walk(int key) {
    if (const std::optional<dk::Direction> direction = direction_of(key)) {
      const dk::Point from = game_.player();
      game_.step(*direction);
      if (game_.player() != from) offer_to_leave();
    } else if (key == '\n' || key == '<' || key == '>') {
      if (!offer_to_leave()) game_.take_stairs();
    } else if (key == 'x') {
      game_.explore();
      show_journey();
    } else if (key == 't') {
      interface_.mode = Interface::aiming;
      interface_.cursor = game_.player();
    } else if (key == 'r') {
      interface_.shows_range = !interface_.shows_range;
    } else if (key == 'f') {
      game_.search();
    } else if (key == 'b') {
      game_.banish();
    } else if (key == 'q') {
      interface_.mode = Interface::leaving;
    }
  }

  void aim(int key) {
    if (key == keys::escape || key == 't' || key == 'q') return;
    if (key == '\n') {
      game_.travel_to(interface_.cursor);
      show_journey();
      if (game_.player() == interface_.cursor) offer_to_leave();
      return;
    }
    interface_.mode = Interface::aiming;
    if (key == '\t') aim_at_next_landmark();
    if (const std::optional<dk::Direction> direction = direction_of(key)) {
      const dk::Point next = interface_.cursor + dk::offset(*direction);
      if (game_.level().grid.size().contains(next)) interface_.cursor = next;
    }
  }

  void aim_at_next_landmark() {
    std::vector<dk::Point> landmarks;
    for (const Thing& thing : game_.level().things) {
      const bool is_known = game_.level().fog.is_known(thing.at);
      if (is_known && thing.kind != Thing::open_door) landmarks.push_back(thing.at);
    }
    if (landmarks.empty()) return;
    auto next = std::ranges::find(landmarks, interface_.cursor);
    if (next == landmarks.end() || ++next == landmarks.end()) next = landmarks.begin();
    interface_.cursor = *next;
  }

  void answer(int key) {
    if (key == 'n' || key == keys::escape) return;
    interface_.mode = key == 'y' ? Interface::finished : Interface::leaving;
  }

  bool offer_to_leave() {
    if (!game_.level().has(Thing::entrance, game_.player())) return false;
    interface_.mode = Interface::leaving;
    return true;
  }

  /// A key that is typed ahead skips the animation, and never changes where the journey ends.
  void show_journey() {
    while (game_.journey_on()) {
      if (!terminal_.has_key(20)) draw(terminal_, game_, interface_);
    }
  }

  Terminal& terminal_;
  Game& game_;
  Interface interface_;
};

}  // namespace

void play(Terminal& terminal, Game& game) { Controls(terminal, game).run(); }

}  // namespace explorer
