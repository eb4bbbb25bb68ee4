// The C functions for plans and levels.
#include <cstring>
#include <memory>
#include <string>

#include <delvekit/data/detail/latest.hpp>
#include <delvekit/data/plan.hpp>
#include <delvekit/io/json.hpp>
#include <delvekit/io/svg.hpp>
#include <delvekit/io/text.hpp>
#include <delvekit/topologies/export.hpp>

#include "level.hpp"
#include "maze.hpp"

using namespace delvekit;
using c::given;
using c::guarded;

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it
struct dk_plan {
  Plan plan;
  PlanOptions options;
  detail::Latest<Size, Plan> resized{};

  /// The plan as if it stated this size, which then means the same for floors, masks and worlds.
  [[nodiscard]] Plan at(Size size) const {
    if (size == Size{0, 0}) return plan;
    return *resized.get(size, [&] {
      detail::require_possible(size);
      JsonValue json = plan.to_value();
      json.set("size", JsonValue::of_list(
                           {JsonValue::of_whole(size.width), JsonValue::of_whole(size.height)}));
      return std::make_shared<Plan>(Plan::from_value(json, options).value());
    });
  }
};

namespace {

/// JSON that is a plan starts with no letter.
Result<Plan> plan_of(std::string_view text, const PlanOptions& options) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view spaces = " \t\r\n";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == text.npos) return Error("the plan is empty; give JSON, or a name such as bsp");
  const std::string_view step = text.substr(first, text.find_last_not_of(spaces) + 1 - first);
  if ((step[0] < 'a' || step[0] > 'z') && (step[0] < 'A' || step[0] > 'Z')) {
    return Plan::from_json(text, options);
  }
  JsonValue json = JsonValue::of_object();
  json.set("generator", JsonValue::of_text(step));
  return Plan::from_value(json, options);
}

Plan with_tiles(const dk_plan* plan, Size size) {
  if (given("plan", plan)->plan.has_topology()) {
    fail(
        "the plan has a topology, and so no tiles; use generate_maze in Python, GenerateMaze in C# "
        "or dk_generate_maze in C");
  }
  return plan->at(size);
}

char* copy_of(const std::string& text) {
  char* const copy = new char[text.size() + 1];
  std::memcpy(copy, text.c_str(), text.size() + 1);
  return copy;
}

const LevelData& data_of(const dk_level* level) {
  return static_cast<const c::Level*>(level)->data();
}

std::string written(const LevelData& level, int format) {
  const auto& [grid, layout, properties] = level;
  switch (format) {
    case DK_TEXT:
      return to_text(grid);
    case DK_JSON:
      return layout ? to_json(grid, *layout, properties) : to_json(grid, properties);
    case DK_SVG:
      return layout ? to_svg(grid, *layout) : to_svg(grid);
    default:
      fail("format is ", format, "; it must be DK_TEXT, DK_JSON or DK_SVG");
  }
}

}  // namespace

dk_plan* dk_plan_read(const char* text, uint32_t flags, dk_error* error) {
  return guarded(error, [&] {
    if (flags > DK_TRUSTED) fail("flags is ", flags, "; it must be 0 or DK_TRUSTED");
    PlanOptions options;
    if (flags == DK_TRUSTED) {
      options.limits.max_tiles = max_tiles;
      options.limits.max_work = INT64_MAX;
    }
    return new dk_plan{plan_of(given("text", text), options).value(), options};
  });
}

void dk_plan_free(dk_plan* plan) { delete plan; }

char* dk_plan_write(const dk_plan* plan, dk_error* error) {
  return guarded(error, [&] { return copy_of(given("plan", plan)->plan.to_json()); });
}

void dk_text_free(char* text) { delete[] text; }

bool dk_plan_describe(const dk_plan* plan, int32_t width, int32_t height, int32_t floor,
                      dk_plan_info* info, dk_error* error) {
  return guarded(error, [&] {
    const Plan it = given("plan", plan)->at({width, height});
    *given("info", info) = {.seed = it.seed().value_or(0),
                            .width = it.size(floor).width,
                            .height = it.size(floor).height,
                            .floors = it.floors(),
                            .has_seed = it.seed().has_value(),
                            .endless = it.corner().has_value(),
                            .has_topology = it.has_topology()};
    return true;
  });
}

bool dk_seed_of(const char* text, uint64_t* seed, dk_error* error) {
  return guarded(error, [&] {
    const std::optional<std::uint64_t> found = seed_of(given("text", text));
    if (!found) fail("a seed is a word, or a whole number from 0 to 2^64 - 1, not \"", text, "\"");
    *given("seed", seed) = *found;
    return true;
  });
}

dk_level* dk_generate(const dk_plan* plan, int32_t width, int32_t height, uint64_t seed,
                      int32_t floor, dk_error* error) {
  return guarded(error, [&] {
    return new c::Level(with_tiles(plan, {width, height}).make(seed, floor).value());
  });
}

bool dk_generate_tiles(const dk_plan* plan, int32_t width, int32_t height, const uint64_t* seeds,
                       int32_t count, int32_t floor, uint8_t* tiles, dk_error* error) {
  return guarded(error, [&] {
    const Plan it = with_tiles(plan, {width, height});
    std::uint8_t* next = given("tiles", tiles, count);
    given("seeds", seeds, count);
    for (int index = 0; index < count; ++index) {
      const Result<LevelData> made = it.make(seeds[index], floor);
      if (!made) fail(Error("seed ", std::to_string(seeds[index]), ": ", made.error().what()));
      const auto area = static_cast<std::size_t>(made->grid.size().area());
      std::memcpy(next, made->grid.tile_memory().row(0), area);
      next += area;
    }
    return true;
  });
}

dk_level* dk_window(const dk_plan* plan, int32_t width, int32_t height, uint64_t seed, int64_t x,
                    int64_t y, dk_error* error) {
  return guarded(error, [&] {
    // The plan itself, since it keeps the chunks round the last window whatever its size.
    const Plan& it = given("plan", plan)->plan;
    const Size size = width == 0 && height == 0 ? it.size() : Size{width, height};
    return new c::Level({it.window(seed, x, y, size).value()});
  });
}

dk_level* dk_level_read(const char* json, dk_error* error) {
  return guarded(error, [&] {
    return new c::Level(from_json(given("json", json), {.allow_edits = true}).value());
  });
}

void dk_level_free(dk_level* level) { delete static_cast<c::Level*>(level); }

int32_t dk_room_at(const dk_level* level, int32_t x, int32_t y) {
  if (level == nullptr || level->layout == nullptr) return DK_NO_ROOM;
  return data_of(level).layout->room_at({x, y});
}

char* dk_level_write(const dk_level* level, int32_t format, dk_error* error) {
  return guarded(error, [&] { return copy_of(written(data_of(given("level", level)), format)); });
}

dk_maze* dk_generate_maze(const dk_plan* plan, uint64_t seed, dk_error* error) {
  return guarded(
      error, [&] { return new c::MazeLists(given("plan", plan)->plan.make_maze(seed).value()); });
}

void dk_maze_free(dk_maze* maze) { delete static_cast<c::MazeLists*>(maze); }

char* dk_maze_write(const dk_plan* plan, uint64_t seed, int32_t format, dk_error* error) {
  return guarded(error, [&] {
    if (format != DK_JSON && format != DK_SVG) fail("a maze's format must be DK_JSON or DK_SVG");
    const Maze maze = given("plan", plan)->plan.make_maze(seed).value();
    return copy_of(format == DK_JSON ? to_json(maze) : to_svg(maze));
  });
}
