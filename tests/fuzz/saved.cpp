// Any text gives a level or an error. A level can be saved again, and a pass can be run on it.
#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace dk = delvekit;
  const dk::LoadOptions options{.allow_edits = size % 2 == 0};
  auto level = dk::from_json({reinterpret_cast<const char*>(data), size}, options);
  if (!level || !level->layout) return 0;
  const auto again = dk::from_json(dk::to_json(level->grid, *level->layout), options);
  fuzz::require(again && again->grid == level->grid && again->layout->rooms == level->layout->rooms,
                "the level does not read back");
  static const dk::AnyPass passes = dk::Plan::from_json(R"({"pass": "loops"})").value().passes();
  static_cast<void>(dk::try_apply(level->grid, dk::Rng(size), *level->layout, passes));
  return 0;
}
