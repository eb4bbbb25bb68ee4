// Maps as pictures: ours in any palette, black and white ones, and any colours that --legend names.
#include <algorithm>
#include <charconv>
#include <cstdio>
#include <numeric>

#include "../png.hpp"
#include "readers.hpp"

namespace cli {
namespace {

using studio::Refusal;

dk::Color pixel(const dk::Image& image, dk::Point p) {
  const dk::Color color = image.pixels[static_cast<std::size_t>(p.y * image.size.width + p.x)];
  // A clear pixel may have any colour, and so may look the same as one that differs.
  return color.alpha < 128 ? dk::Color{0, 0, 0, 0} : dk::Color{color.red, color.green, color.blue};
}

std::string hex_of(dk::Color color) {
  std::array<char, 8> digits{};
  std::snprintf(digits.data(), digits.size(), "#%02x%02x%02x", color.red, color.green, color.blue);
  return digits.data();
}

std::optional<dk::Color> color_named(std::string_view word) {
  if (word.starts_with('#')) word.remove_prefix(1);
  std::uint32_t hex = 0;
  const char* const end = word.data() + word.size();
  if (word.size() != 6 || std::from_chars(word.data(), end, hex, 16).ptr != end)
    return std::nullopt;
  return dk::rgb(hex);
}

/// The colours of a picture that this command drew.
struct OwnColors {
  const dk::Palette* palette = nullptr;

  [[nodiscard]] std::optional<dk::Tile> tile(dk::Color color) const {
    for (const dk::Tile kind : dk::tile_kinds) {
      if (palette != nullptr && (*palette)[kind] == color) return kind;
    }
    return std::nullopt;
  }

  /// Of a spot, a path or a room.
  [[nodiscard]] bool is_mark(dk::Color color) const {
    if (palette == nullptr) return false;
    const dk::Color small_key = dk::detail::Spot{.at = {}, .kind = dk::small_key}.color(*palette);
    return color == palette->start || color == palette->exit || color == palette->path ||
           color == palette->marker || color == small_key ||
           std::count(dk::group_colors.begin(), dk::group_colors.end(), color) != 0;
  }
};

OwnColors own_colors(const dk::Image& image) {
  for (const dk::NamedPalette& named : dk::named_palettes) {
    const OwnColors own{&named.palette};
    const dk::Color* last = nullptr;
    const auto is_ours = [&](const dk::Color& color) {
      const dk::Color* const before = std::exchange(last, &color);
      return (before != nullptr && *before == color) || own.tile(color) || own.is_mark(color);
    };
    if (std::all_of(image.pixels.begin(), image.pixels.end(), is_ours)) return own;
  }
  return {};
}

class PictureReader {
 public:
  PictureReader(std::string_view content, const Reading& reading)
      : reading_(reading), image_(decode_png(content, most_cells)), own_(own_colors(image_)) {
    bool names_floor = false;
    bool names_wall = false;
    for (const auto& [meaning, symbols] : reading.legend.entries()) {
      for (const std::string_view word : split(symbols, ",")) {
        const std::optional<dk::Color> color = color_named(word);
        if (color) given_.emplace_back(*color, reading.legend.of_word(word));
        if (!color && lowered(word) != "black" && lowered(word) != "white") continue;
        names_floor = names_floor || meaning.tile == dk::Tile::floor;
        names_wall = names_wall || meaning.tile == dk::Tile::wall;
      }
    }
    const auto given = [&](std::string_view word, std::optional<Meaning> usual) {
      for (const std::string_view name : {word, std::string_view("other")}) {
        if (const Meaning* const meaning = reading.legend.of_word(name))
          return std::optional(*meaning);
      }
      return usual;
    };
    // Whoever says that black is floor does not mean white to be floor too.
    const auto unless = [](bool named, dk::Tile tile) {
      return named ? std::nullopt : std::optional(Meaning{tile});
    };
    is_cut_out_ = reading.use == Use::mask && !names_floor && !names_wall &&
                  reading.legend.of_word("transparent") == nullptr &&
                  std::any_of(image_.pixels.begin(), image_.pixels.end(),
                              [](dk::Color color) { return color.alpha < 128; });
    black_ = given("black", unless(names_wall, is_cut_out_ ? dk::Tile::floor : dk::Tile::wall));
    white_ = given("white", unless(names_floor, dk::Tile::floor));
    clear_ = given("transparent", Meaning{outside});
    other_ = given("other", std::nullopt);
    const bool is_plain = std::all_of(
        image_.pixels.begin(), image_.pixels.end(),
        [](dk::Color color) { return color == dk::rgb(0) || color == dk::rgb(0xFFFFFF); });
    if (is_plain) own_ = {};
  }

  Sketch read() {
    const int scale = reading_.scale ? *reading_.scale : count_scale();
    if (image_.size.width % scale != 0 || image_.size.height % scale != 0) {
      throw Refusal("its ", studio::text_of(image_.size),
                    " pixels are not a whole number of tiles ", std::to_string(scale),
                    " wide; check --map-scale");
    }
    Sketch sketch(dk::Size{image_.size.width / scale, image_.size.height / scale});
    dk::detail::for_each_point(dk::bounds_of(sketch.tiles()), [&](dk::Point p) {
      sketch.put(p, meaning_at({p.x * scale, p.y * scale, scale, scale}));
    });
    if (starts_ > 2) {
      throw Refusal(
          "it has several starts, as a picture with thin walls seems to; only square tiles can be "
          "read");
    }
    if (!reading_.scale && reading_.use == Use::map && has_thin_lines()) {
      throw Refusal(
          "it seems to have thin walls, and only square tiles can be read; if it has those, give "
          "--map-scale ",
          std::to_string(scale));
    }
    std::string remark = "read as " + studio::text_of(sketch.tiles().size()) + " tiles, at " +
                         "--map-scale " + std::to_string(scale);
    if (is_cut_out_) remark += ", with all that is opaque inside";
    if (!is_cut_out_ && own_.palette == nullptr && reading_.legend.entries().empty()) {
      remark += ", with white open and black solid; --legend changes that";
    }
    if (has_marks_) remark += ", without its start, locks and keys, or the tiles that they hide";
    sketch.remarks.push_back(remark);
    if (reading_.use == Use::map && reading_.legend.of_word("transparent") == nullptr) {
      sketch.account_for_outside("transparent");
    }
    return sketch;
  }

 private:
  [[nodiscard]] bool is_even(dk::Rect block) const {
    const dk::Color first = pixel(image_, block.origin());
    for (dk::Point p = block.origin(); p.y < block.bottom(); ++p.y) {
      for (p.x = block.x; p.x < block.right(); ++p.x) {
        if (pixel(image_, p) != first) return false;
      }
    }
    return true;
  }

  /// Whether stretches of like columns are narrow and wide by turns, as in a maze with thin walls.
  [[nodiscard]] bool has_thin_lines() const {
    const auto is_wall = [&](dk::Point p) { return pixel(image_, p) == pixel(image_, {}); };
    std::vector<int> edges{0};
    for (int x = 1; x < image_.size.width; ++x) {
      int y = 0;
      while (y < image_.size.height && is_wall({x, y}) == is_wall({x - 1, y})) ++y;
      if (y < image_.size.height) edges.push_back(x);
    }
    if (edges.size() < 6 || edges[2] < 6 * edges[1]) return false;
    return std::all_of(edges.begin(), edges.end(),
                       [&](int x) { return x % edges[2] == 0 || x % edges[2] == edges[1]; });
  }

  /// The colour of a spot or a path in the middle of a tile.
  [[nodiscard]] std::optional<dk::Color> mark_in(dk::Rect block) const {
    for (const int half : {(block.width - 1) / 2, block.width / 2}) {
      const dk::Color color = pixel(image_, {block.x + half, block.y + half});
      if (own_.is_mark(color)) return color;
    }
    return std::nullopt;
  }

  /// The largest squares of one colour each, but for marks on fewer than half of them. A mask that
  /// is not ours has no tiles to count.
  [[nodiscard]] int count_scale() const {
    if (reading_.use == Use::mask && own_.palette == nullptr) return 1;
    const auto [width, height] = image_.size;
    const int common = std::gcd(width, height);
    for (int scale = std::min(common, std::max(width, height) / 3); scale > 1; --scale) {
      if (common % scale != 0) continue;
      int marks_left = width / scale * (height / scale) / 2;
      for (int y = 0; y < height && marks_left >= 0; y += scale) {
        for (int x = 0; x < width && marks_left >= 0; x += scale) {
          const dk::Rect block{x, y, scale, scale};
          if (!is_even(block)) marks_left = mark_in(block) ? marks_left - 1 : -1;
        }
      }
      if (marks_left >= 0) return scale;
    }
    return 1;
  }

  const Meaning& meaning_at(dk::Rect block) {
    const dk::Point middle{block.x + block.width / 2, block.y + block.width / 2};
    const dk::Color color = pixel(image_, middle);
    for (const auto& [named, meaning] : given_) {
      if (named == color) return *meaning;
    }
    if (own_.palette != nullptr && !other_) return own_meaning_ = {own_tile(block)};
    const auto [least, most] = std::minmax({color.red, color.green, color.blue});
    // The soft edge of a mask has every shade, and one tile more or less there does no harm.
    const bool any_shade = reading_.use == Use::mask && given_.empty();
    const bool is_light = 299 * color.red + 587 * color.green + 114 * color.blue >= 128'000;
    const bool is_clear_cut = any_shade || most < 64 || least >= 192;
    const std::optional<Meaning>& meaning =
        color.alpha == 0 ? clear_ : (is_clear_cut ? (is_light ? white_ : black_) : other_);
    if (meaning) return *meaning;
    throw Refusal("the colour ", hex_of(color), " at pixel ", studio::text_of(middle),
                  " has no meaning; give it one, as in --legend 'wall=", hex_of(color),
                  "' or --legend floor=other");
  }

  /// What shows round a mark is its tile. A mark's outline has the colour of wall.
  dk::Tile own_tile(dk::Rect block) {
    const std::optional<dk::Color> mark = mark_in(block);
    const std::optional<dk::Tile> corner = own_.tile(pixel(image_, block.origin()));
    if (corner && (!mark || is_even(block))) return *corner;
    has_marks_ = true;
    starts_ += mark == own_.palette->start ? 1 : 0;
    if (corner && mark == own_.palette->marker) return *corner;
    const std::optional<dk::Tile> below = own_.tile(pixel(image_, {block.x, block.bottom() - 1}));
    return below && dk::is_walkable(*below) ? *below : dk::Tile::floor;
  }

  const Reading& reading_;
  dk::Image image_;
  OwnColors own_;
  std::vector<std::pair<dk::Color, const Meaning*>> given_;
  std::optional<Meaning> black_;
  std::optional<Meaning> white_;
  std::optional<Meaning> clear_;
  std::optional<Meaning> other_;
  Meaning own_meaning_;
  /// Whether it is a mask whose shape is all that is opaque.
  bool is_cut_out_ = false;
  bool has_marks_ = false;
  int starts_ = 0;
};

}  // namespace

Sketch read_picture(std::string_view content, const Reading& reading) {
  return PictureReader(content, reading).read();
}

}  // namespace cli
