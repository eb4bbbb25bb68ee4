// The tiles of a layer, in each of the forms that Tiled stores them in.
#include <array>

#include <zlib.h>

#include "document.hpp"
#include "sketch.hpp"

namespace cli {
namespace {

using studio::Refusal;

std::vector<unsigned char> from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<unsigned char> bytes;
  std::size_t bits = 0;
  int count = 0;
  for (const char c : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
    const std::size_t digit = digits.find(c);
    if (digit == digits.npos) {
      if (trimmed({&c, 1}).empty()) continue;
      throw Refusal("its data has ", quote({&c, 1}), ", which is not base64");
    }
    bits = bits << 6 | digit;
    count += 6;
    if (count >= 8) bytes.push_back(static_cast<unsigned char>(bits >> (count -= 8)));
  }
  return bytes;
}

/// Zlib or gzip. It stops a byte past `size`.
std::vector<unsigned char> inflated(std::vector<unsigned char> packed, std::size_t size) {
  // Deflate packs at most 1032 bytes into one, so a size that is a lie takes no memory.
  std::vector<unsigned char> bytes(packed.size() < size / 1032 ? 1032 * packed.size() + 1
                                                               : size + 1);
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!ended && stream.avail_out != 0) throw Refusal("its compressed data is damaged or cut short");
  bytes.erase(bytes.begin() + (stream.next_out - bytes.data()), bytes.end());
  return bytes;
}

}  // namespace

std::vector<std::uint32_t> gids_of(const Element& layer, const Element& chunk, std::size_t count) {
  const std::string_view encoding = layer.text("encoding");
  const std::string_view compression = layer.text("compression");
  std::vector<std::uint32_t> gids;
  std::size_t spare_bytes = 0;
  if (encoding == "base64") {
    std::vector<unsigned char> bytes = from_base64(chunk.text("data"));
    if (compression == "zlib" || compression == "gzip") {
      bytes = inflated(std::move(bytes), 4 * count);
    } else if (!compression.empty()) {
      throw Refusal("its compression is ", quote(compression),
                    "; in Tiled's Map Properties, set Tile Layer Format to zlib, gzip or CSV");
    }
    gids.resize(bytes.size() / 4);
    spare_bytes = bytes.size() % 4;
    for (std::size_t i = 0; i < 4 * gids.size(); ++i) {
      gids[i / 4] |= std::uint32_t{bytes[i]} << 8 * (i % 4);
    }
  } else if (encoding.empty() || encoding == "csv") {
    for (std::string_view rest = trimmed(chunk.text("data"));
         !rest.empty() && gids.size() <= count;) {
      const std::string_view cell = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
      const std::int64_t gid = whole_number(trimmed(cell)).value_or(-1);
      if (gid < 0 || gid > UINT32_MAX) throw Refusal(quote(trimmed(cell)), " is no tile's number");
      gids.push_back(static_cast<std::uint32_t>(gid));
    }
  } else {
    throw Refusal("its encoding is ", quote(encoding), "; it must be csv or base64");
  }
  if (gids.size() != count || spare_bytes != 0) {
    throw Refusal("its data has ", gids.size() < count ? "fewer" : "more", " than the ",
                  std::to_string(count), " tiles of its size");
  }
  for (std::uint32_t& gid : gids) gid &= gid_bits;
  return gids;
}

}  // namespace cli
