// A contact sheet: one plan with many seeds, or the floors of its stack, each under its number.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "input.hpp"
#include "output.hpp"
#include "png.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

namespace dk = delvekit;

/// The digits, three dots wide and five high. Each octal digit is a row.
constexpr std::array<int, 10> digit_dots{075557, 026227, 071747, 071717, 055711,
                                         074717, 074757, 071111, 075757, 075717};

class Sheet {
 public:
  /// `dot` is the side of a dot of a label, and `label` the most digits in one.
  Sheet(dk::Size picture, int count, int across, int dot, int label)
      : across_(across),
        dot_(dot),
        cell_{std::max(picture.width, 4 * label * dot) + 4 * dot, picture.height + 10 * dot} {
    const std::int64_t width = std::int64_t{cell_.width} * across + 4 * dot;
    const std::int64_t height =
        std::int64_t{cell_.height} * ((count + across - 1) / across) + 4 * dot;
    if (width > dk::max_pixels / height) {
      throw studio::Refusal("the sheet would be past 2^28 pixels; lower the count, size or scale");
    }
    image_.size = {static_cast<int>(width), static_cast<int>(height)};
    image_.pixels.assign(static_cast<std::size_t>(width * height), dk::rgb(0x55586B));
  }

  void place(int index, const dk::Image& picture, const std::string& number) {
    const dk::Point corner{index % across_ * cell_.width + 4 * dot_,
                           index / across_ * cell_.height + 3 * dot_};
    for (int y = 0; y < picture.size.height; ++y) {
      std::copy_n(picture.pixels.data() + y * picture.size.width, picture.size.width,
                  at(corner + dk::Point{0, 7 * dot_ + y}));
    }
    dk::Point pen = corner;
    for (const char digit : number) {
      const int dots = digit_dots[static_cast<std::size_t>(digit - '0')];
      for (int y = 0; y < 5 * dot_; ++y) {
        for (int x = 0; x < 3 * dot_; ++x) {
          if ((dots >> (14 - y / dot_ * 3 - x / dot_) & 1) != 0)
            *at(pen + dk::Point{x, y}) = dk::rgb(0xFFFFFF);
        }
      }
      pen.x += 4 * dot_;
    }
  }

  [[nodiscard]] const dk::Image& image() const { return image_; }

 private:
  dk::Color* at(dk::Point p) { return image_.pixels.data() + p.y * image_.size.width + p.x; }

  int across_;
  int dot_;
  dk::Size cell_;
  dk::Image image_;
};

/// A valid plan can still fail for some seeds, as when a tiny level has no room for its locks.
studio::Level make_or_blame_seed(const dk::Plan& plan, std::uint64_t seed, bool with_order,
                                 int floor) {
  try {
    return studio::make(plan, seed, with_order, floor);
  } catch (const dk::Error& error) {
    throw studio::Refusal("seed ", std::to_string(seed), ": ", error.what());
  }
}

/// Of a picture that would hold any of these floors.
dk::Size largest_size(const dk::Plan& plan, const std::vector<int>& floors) {
  dk::Size size;
  for (const int floor : floors) {
    size = {std::max(size.width, plan.size(floor).width),
            std::max(size.height, plan.size(floor).height)};
  }
  return size;
}

}  // namespace

void sheet(const Arguments& arguments) {
  if (const auto file = arguments.get("output")) reserve_output(file->text);
  const auto output = arguments.get("output");
  if (output ? !studio::same_name(fs::path(output->text).extension().string(), ".png")
             : !output_takes_color()) {
    throw studio::Refusal("a sheet is a picture; give -o FILE.png, or use a terminal with colour");
  }
  const dk::Plan plan = plan_of(arguments);
  const std::vector<int> floors = floors_of(arguments, plan);
  const bool is_stack = floors.size() > 1;
  const dk::Size size = largest_size(plan, floors);
  const int count = is_stack ? plan.floors() : arguments.get("count", "12").whole(1, 10000);
  const auto given_across = arguments.get("across");
  int across =
      given_across ? given_across->whole(1, 10000) : static_cast<int>(std::ceil(std::sqrt(count)));
  studio::Style style = style_of(arguments);
  const std::uint64_t first_seed = seed_of(arguments);
  if (output) {
    style.scale = style.scale.value_or(std::clamp(400 / std::max(size.width, size.height), 1, 8));
  } else {
    style.scale = 1;
    style.walls = dk::WallStyle::block;
    if (!given_across) across = std::max(1, (terminal_size().width - 4) / (size.width + 4));
  }

  std::optional<Sheet> sheet;
  {
    Progress progress("");
    const auto digits = static_cast<int>(std::to_string(first_seed).size()) + 1;
    for (int i = 0; i < count; ++i) {
      const auto number = static_cast<std::uint64_t>(i) + (is_stack ? 0 : first_seed);
      progress.at("generating", static_cast<std::size_t>(i), static_cast<std::size_t>(count));
      const studio::Level level =
          make_or_blame_seed(plan, is_stack ? first_seed : number,
                             style.coloring == studio::Coloring::order, is_stack ? i : floors[0]);
      const dk::Image picture = studio::draw(level, with_solution(style, arguments, level));
      if (!sheet) {
        const dk::Size cell =
            size == level.grid.size()
                ? picture.size
                : studio::draw({dk::Grid(size.width, size.height)}, {style.scale, style.walls})
                      .size;
        sheet.emplace(cell, count, std::min(across, count), output ? 2 : 1, std::max(digits, 5));
      }
      sheet->place(i, picture, std::to_string(number));
    }
  }
  if (!output) return print(to_ansi(sheet->image()));
  const Progress progress("writing " + std::string(output->text));
  write_file(output->text, to_png(sheet->image()));
}

}  // namespace cli
