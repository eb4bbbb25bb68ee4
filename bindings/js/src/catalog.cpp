// The commands that take neither a plan nor a level.
#include <delvekit/data/registry.hpp>
#include <studio/step.hpp>

#include "commands.hpp"

namespace js {
namespace {

Json describe_option(const studio::Option& option) {
  // The plain ones, in the order of dk::OptionKind.
  constexpr std::array kinds{"flag", "whole", "fraction", "choice", "point"};
  const char* kind = option.is_plain() ? kinds[static_cast<std::size_t>(option.kind)] : "other";
  return object({{"name", Json::of_text(option.info.name)},
                 {"help", Json::of_text(option.info.help)},
                 {"kind", Json::of_text(kind)},
                 {"least", Json::of_whole(option.info.least)},
                 {"most", Json::of_whole(option.info.most)},
                 {"choices", list(option.info.choices, Json::of_text)},
                 {"usual", option.usual}});
}

Json describe_step(const dk::StepSpec& spec) {
  // In the order of dk::Family.
  constexpr std::array families{"maze", "dungeon", "pass", "design", "topology"};
  const studio::Step step(Json::of_text(spec.type()));
  return object({{"type", Json::of_text(spec.type())},
                 {"title", Json::of_text(spec.info.name)},
                 {"family", Json::of_text(families[static_cast<std::size_t>(spec.info.family)])},
                 {"summary", Json::of_text(spec.info.summary)},
                 {"options", list(step.options(), describe_option)}});
}

}  // namespace

std::string catalog(const Json& /*request*/, Wire& /*wire*/) {
  Json palettes = Json::of_object();
  for (const dk::NamedPalette& it : dk::named_palettes) {
    palettes.set(it.name,
                 list(dk::tile_kinds, [&](dk::Tile tile) { return css(it.palette[tile]); }));
  }
  return object({{"steps", list(dk::Registry::standard().steps(), describe_step)},
                 {"tiles", list(studio::tile_names, Json::of_text)},
                 {"walkable", list(dk::tile_kinds,
                                   [](dk::Tile it) { return Json::of_flag(dk::is_walkable(it)); })},
                 {"colorings", list(studio::coloring_names, Json::of_text)},
                 {"palettes", palettes}})
      .dump();
}

std::string tileset(const Json& request, Wire& wire) {
  const dk::Palette palette = style_of(request).palette.palette;
  const bool terrain = typed(request, "terrain").flag();
  return wire.put(terrain ? dk::terrain_tileset_pixels(palette) : dk::tileset_pixels(palette))
      .dump();
}

std::string seed(const Json& request, Wire& /*wire*/) {
  return std::to_string(typed(request, "seed").seed());
}

}  // namespace js
