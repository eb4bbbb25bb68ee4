// Plays the making of a level in the terminal.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "input.hpp"
#include "output.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

namespace dk = delvekit;

volatile std::sig_atomic_t interrupted = 0;

/// Hides the cursor, and shows it again however the animation ends.
class HiddenCursor {
 public:
  HiddenCursor() {
    for (const int number : {SIGINT, SIGTERM})
      std::signal(number, [](int by) { interrupted = by; });
    print("\x1b[?25l");
  }
  HiddenCursor(const HiddenCursor&) = delete;
  HiddenCursor& operator=(const HiddenCursor&) = delete;
  ~HiddenCursor() {
    std::fputs("\x1b[?25h", stdout);
    std::fflush(stdout);
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
    if (interrupted != 0) std::raise(interrupted);
  }
};

/// Calls `visit` for each tile on the rim of an area that is on the grid.
void for_each_on_rim(dk::Rect area, const dk::Grid& grid, auto visit) {
  const dk::Rect seen = area.intersection(dk::bounds_of(grid));
  for (int y = seen.y; y < seen.bottom(); ++y) {
    for (int x = seen.x; x < seen.right(); ++x) {
      if (!area.grown(-1).contains(dk::Point{x, y})) visit(x, y);
    }
  }
}

/// The level so far, under the outlines of what the algorithm is thinking about.
std::string frame_of(const dk::Replay& replay, const std::vector<dk::Rect>& outlines,
                     const studio::Style& style) {
  const dk::Grid& grid = replay.grid();
  const studio::Level level = studio::level_of(replay);
  std::string frame;
  if (output_takes_color()) {
    dk::Image image = studio::draw(level, style);
    for (const dk::Rect area : outlines) {
      for_each_on_rim(area, grid, [&](int x, int y) {
        image.pixels.data()[y * grid.width() + x] = style.palette.palette.marker;
      });
    }
    frame = to_ansi(image);
  } else {
    frame = studio::write(level, style, studio::Format::txt);
    for (const dk::Rect area : outlines) {
      for_each_on_rim(area, grid,
                      [&](int x, int y) { frame.data()[y * (grid.width() + 1) + x] = 'o'; });
    }
  }
  const std::string status = std::string(replay.phase()) + ": step " +
                             std::to_string(replay.position()) + " of " +
                             std::to_string(replay.steps());
  return frame + status.substr(0, static_cast<std::size_t>(terminal_size().width)) + "\x1b[K\n";
}

}  // namespace

void animate(const Arguments& arguments) {
  const studio::Typed length = arguments.get("seconds", "5");
  if (!(length.fraction() >= 0 && length.fraction() <= 3600)) length.refuse("from 0 to 3600");
  studio::Style style = style_of(arguments);
  style.scale = 1;
  style.graph = false;
  if (!output_is_terminal())
    throw studio::Refusal("animate needs a terminal; for a file, use generate");
  const dk::Plan plan = plan_of(arguments);
  const dk::Size screen = terminal_size();
  const dk::Size room{screen.width, (screen.height - 2) * (output_takes_color() ? 2 : 1)};
  if (plan.size().width > room.width || plan.size().height > room.height) {
    throw studio::Refusal("a ", studio::text_of(plan.size()),
                          " level does not fit in this terminal; give --size ",
                          studio::text_of(room), " or less");
  }

  dk::Replay replay = studio::watch(plan, seed_of(arguments));
  constexpr int frames_a_second = 30;
  const int frames = std::max(1, static_cast<int>(length.fraction() * frames_a_second));
  const auto began = std::chrono::steady_clock::now();
  const HiddenCursor hidden;
  std::vector<dk::Rect> outlines;
  std::string back;
  for (int frame = 1; frame <= frames && interrupted == 0; ++frame) {
    while (replay.position() < std::int64_t{replay.steps()} * frame / frames) {
      const std::string_view phase = replay.phase();
      if (!replay.advance().empty() || replay.phase() != phase) outlines.clear();
      outlines.insert(outlines.end(), replay.outlines().begin(), replay.outlines().end());
    }
    if (replay.done()) outlines.clear();
    const std::string text = frame_of(replay, outlines, style);
    print(back + text);
    back = "\x1b[" + std::to_string(std::count(text.begin(), text.end(), '\n')) + 'A';
    std::this_thread::sleep_until(began +
                                  std::chrono::milliseconds(frame * 1000 / frames_a_second));
  }
}

}  // namespace cli
