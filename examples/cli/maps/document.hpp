// One of Tiled's files, XML or JSON, as one kind of tree. It has the names of the JSON form:
//
//     <layer name="a"><data encoding="csv">1,2</data></layer>
//     "layers": [{"type": "tilelayer", "name": "a", "data": [1, 2]}]
//
// Both are an element "layers" whose value "data" is "1,2".
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

// NOLINTNEXTLINE(misc-no-recursion): a document is at most 64 deep
struct Element {
  std::string tag;
  std::map<std::string, std::string, std::less<>> values{};
  std::vector<Element> children{};

  /// Empty if it is missing.
  [[nodiscard]] std::string_view text(std::string_view name) const;
  /// These refuse a value of another form, and a number past 2^32.
  [[nodiscard]] double number(std::string_view name, double usual = 0) const;
  [[nodiscard]] std::int64_t whole(std::string_view name, std::int64_t usual = 0) const;
  [[nodiscard]] bool flag(std::string_view name, bool usual = false) const;

  [[nodiscard]] std::vector<const Element*> all(std::string_view wanted) const;
  /// One of its custom properties, whatever the case of its name; null if it is missing.
  [[nodiscard]] const Element* property(std::string_view name) const;
  /// Of a property that is at least `least`.
  [[nodiscard]] int whole_property(std::string_view name, int least, int usual) const;
  /// Its "type", which Tiled 1.9 calls "class".
  [[nodiscard]] std::string_view type() const;
};

/// The root, whose "type" is "map", "tileset" or "template". Nothing in it opens another file.
Element parse_document(std::string_view content);

/// The tiles of a layer or of one of its chunks, without Tiled's flags for flipping. There must be
/// `count`, and no more than that are unpacked.
std::vector<std::uint32_t> gids_of(const Element& layer, const Element& chunk, std::size_t count);

/// The bits of a gid that are not flags.
inline constexpr std::uint32_t gid_bits = 0x0FFF'FFFF;

}  // namespace cli
