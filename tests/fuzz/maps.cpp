// Any file, as a map, a mask or a prefab, gives a level or a Refusal. The level's layout lies on
// its grid, and the text that shows its spots is read back as the same tiles and spots.
#include <cli/maps/marked_text.hpp>
#include <cli/maps/readers.hpp>

#include "fuzz.hpp"

namespace {

void check(std::string_view content, std::string_view extension, const cli::Reading& reading) {
  std::optional<studio::Level> level;
  std::string text;
  try {
    const cli::MapFormat format = cli::format_of(content, extension, reading.legend);
    if (format == cli::MapFormat::json) return;
    cli::Sketch sketch = cli::read_sketch(content, format, reading);
    // Larger maps are sound, but would take the fuzzer's time.
    if (sketch.tiles().size().area() > 1 << 16) return;
    if (reading.use == cli::Use::prefab) {
      return fuzz::require(!sketch.to_prefab().empty(), "a prefab has no rows");
    }
    level = std::move(sketch).to_level();
    text = cli::to_marked_text(*level, {});
  } catch (const studio::Refusal& refusal) {
    return fuzz::require(*refusal.what() != 0, "a refusal gives no reason");
  }
  const studio::Level again = cli::read_sketch(text, cli::MapFormat::text, {}).to_level();
  fuzz::require(again.grid == level->grid, "the tiles were read back as others");
  fuzz::require(cli::to_marked_text(again, {}) == text, "the spots were read back as others");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view content(reinterpret_cast<const char*>(data), size);
  for (const cli::Use use : {cli::Use::map, cli::Use::mask, cli::Use::prefab}) {
    // What follows a form feed is the tileset or template that a Tiled map asks for.
    const std::size_t end = content.starts_with("\x89PNG") ? size : content.find('\f');
    cli::Reading reading{use};
    reading.open = [&](const auto& /*path*/) {
      return std::string(content.substr(std::min(end, size - 1) + 1));
    };
    check(content.substr(0, end), "", reading);
    for (const char* entry : {"wall=1,5-9,X", "floor=0,other, ", "lock 2=L", "outside=_"}) {
      reading.legend.add(entry);
    }
    check(content.substr(0, end), size % 4 == 0 ? ".csv" : "", reading);
  }
  return 0;
}
