#include "png.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include <png.h>
#include <studio/values.hpp>

namespace cli {
namespace {

namespace dk = delvekit;

/// An image as a byte a pixel, which makes a smaller file in less time.
struct Indexed {
  std::vector<dk::Color> colors;
  std::vector<std::uint8_t> pixels;
};

/// Empty if the image has more than 256 colours.
Indexed indexed(const dk::Image& image) {
  Indexed result{{}, std::vector<std::uint8_t>(image.pixels.size())};
  std::vector<dk::Color>& colors = result.colors;
  std::size_t last = 0;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const dk::Color color = image.pixels[i];
    if (colors.empty() || colors[last] != color) {
      last =
          static_cast<std::size_t>(std::find(colors.begin(), colors.end(), color) - colors.begin());
      if (last == 256) return {};
      if (last == colors.size()) colors.push_back(color);
    }
    result.pixels[i] = static_cast<std::uint8_t>(last);
  }
  return result;
}

}  // namespace

std::string to_png(const dk::Image& image) {
  const Indexed bytes = indexed(image);
  const bool few = !bytes.colors.empty();
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.size.width);
  png.height = static_cast<png_uint_32>(image.size.height);
  png.format = few ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA;
  png.colormap_entries = static_cast<png_uint_32>(bytes.colors.size());
  if (image.pixels.size() > 1 << 22) png.flags = PNG_IMAGE_FLAG_FAST;
  const void* const pixels =
      few ? static_cast<const void*>(bytes.pixels.data()) : image.pixels.data();

  std::string file(PNG_IMAGE_PNG_SIZE_MAX(png), '\0');
  png_alloc_size_t length = file.size();
  if (png_image_write_to_memory(&png, file.data(), &length, 0, pixels, 0, bytes.colors.data()) ==
      0) {
    throw studio::Refusal("cannot make a ", studio::text_of(image.size), " PNG: ", png.message);
  }
  file.resize(length);
  return file;
}

dk::Image decode_png(std::string_view content, std::int64_t most_pixels) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&png, content.data(), content.size()) != 0) {
    dk::Image image{{static_cast<int>(png.width), static_cast<int>(png.height)}, {}};
    // Deflate packs at most 1032 bytes into one, and a byte holds at most 8 pixels.
    const bool is_whole = image.size.area() / (8 * 1032) <= std::ssize(content);
    if (image.size.area() > most_pixels || !is_whole) png_image_free(&png);
    if (image.size.area() > most_pixels) {
      throw studio::Refusal(
          studio::text_of(image.size), " pixels are past the limit of 2^",
          std::to_string(std::countr_zero(static_cast<std::uint64_t>(most_pixels))));
    }
    if (!is_whole) throw studio::Refusal("not a valid PNG: it is cut short");
    image.pixels.resize(static_cast<std::size_t>(image.size.area()));
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // as paint programs mean it
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0) return image;
  }
  throw studio::Refusal("not a valid PNG: ", png.message);
}

dk::Image read_png(const fs::path& path) {
  const std::string content = read_file(path);
  try {
    return decode_png(content, dk::max_pixels);
  } catch (const studio::Refusal& refusal) {
    throw studio::Refusal(name_of(path), ": ", refusal.what());
  }
}

}  // namespace cli
