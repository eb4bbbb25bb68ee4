// PNG files, through libpng.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <delvekit/io/pixels.hpp>

#include "files.hpp"

namespace cli {

std::string to_png(const delvekit::Image& image);

/// One of more than `most_pixels`, a power of two, is refused before it is unpacked.
delvekit::Image decode_png(std::string_view content, std::int64_t most_pixels);

delvekit::Image read_png(const fs::path& path);

}  // namespace cli
