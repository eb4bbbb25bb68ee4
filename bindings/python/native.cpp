// delvekit._native: the C functions, call for call, on numpy's memory and without the GIL.
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>

#include "delvekit.h"
#include "tuples.hpp"

namespace {

namespace nb = nanobind;

template <class T, std::size_t Dimensions = 2>
using Array = nb::ndarray<T, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;
using Tiles = Array<const std::uint8_t>;

/// Calls a C function, and raises its error.
template <class Return, class... Parameters, class... Arguments>
Return call(Return (*function)(Parameters...), Arguments... arguments) {
  dk_error error;
  Return result{};
  {
    const nb::gil_scoped_release unlocked;
    result = function(arguments..., &error);
  }
  if (result) return result;
  const nb::object type = error.code == DK_OUT_OF_MEMORY
                              ? nb::borrow(PyExc_MemoryError)
                              : nb::module_::import_("delvekit").attr("Error");
  // A message may quote half a character.
  const nb::bytes message(error.message, std::strlen(error.message));
  PyErr_SetObject(type.ptr(), message.attr("decode")("utf-8", "replace").ptr());
  throw nb::python_error();
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

nb::str taken(char* text) { return nb::str(Owned<char>(text, dk_text_free).get()); }

struct Plan {
  Plan(const char* text, bool trusted)
      : it(call(dk_plan_read, text, trusted ? std::uint32_t{DK_TRUSTED} : 0U), dk_plan_free) {}

  Owned<dk_plan> it;
};

struct Level {
  explicit Level(dk_level* made) : it(made, dk_level_free) {}

  Owned<dk_level> it;
};

struct Movement {
  dk_movement it;
  std::optional<Array<const std::int32_t>> costs;
};

int count_of(std::size_t count) {
  if (count > INT32_MAX) throw nb::value_error("an array may have 2^31 - 1 rows or columns");
  return static_cast<int>(count);
}

dk_grid grid_of(const Tiles& tiles) {
  return {tiles.data(), count_of(tiles.shape(1)), count_of(tiles.shape(0))};
}

void bind_plans(nb::module_& module) {
  nb::class_<dk_plan_info>(module, "Info")
      .def_ro("seed", &dk_plan_info::seed)
      .def_ro("has_seed", &dk_plan_info::has_seed)
      .def_ro("width", &dk_plan_info::width)
      .def_ro("height", &dk_plan_info::height)
      .def_ro("floors", &dk_plan_info::floors);

  nb::class_<Plan>(module, "Plan")
      .def(nb::init<const char*, bool>())
      .def("write", [](const Plan& plan) { return taken(call(dk_plan_write, plan.it.get())); })
      .def("describe",
           [](const Plan& plan, int width, int height, int floor) {
             dk_plan_info info{};
             call(dk_plan_describe, plan.it.get(), width, height, floor, &info);
             return info;
           })
      .def("generate",
           [](const Plan& plan, int width, int height, std::uint64_t seed, int floor) {
             return Level(call(dk_generate, plan.it.get(), width, height, seed, floor));
           })
      .def("generate_tiles",
           [](const Plan& plan, int width, int height, const Array<const std::uint64_t, 1>& seeds,
              int floor, const Array<std::uint8_t, 3>& tiles) {
             call(dk_generate_tiles, plan.it.get(), width, height, seeds.data(),
                  count_of(seeds.size()), floor, tiles.data());
           })
      .def("window",
           [](const Plan& plan, int width, int height, std::uint64_t seed, std::int64_t x,
              std::int64_t y) {
             return Level(call(dk_window, plan.it.get(), width, height, seed, x, y));
           })
      .def("generate_maze",
           [](const Plan& plan, std::uint64_t seed) {
             return delvekit::python::tuple_of(
                 *Owned<dk_maze>(call(dk_generate_maze, plan.it.get(), seed), dk_maze_free));
           })
      .def("write_maze", [](const Plan& plan, std::uint64_t seed, int format) {
        return taken(call(dk_maze_write, plan.it.get(), seed, format));
      });

  module.def("seed_of", [](const char* text) {
    std::uint64_t seed = 0;
    call(dk_seed_of, text, &seed);
    return seed;
  });
}

void bind_levels(nb::module_& module) {
  nb::class_<Level>(module, "Level")
      .def_static("read", [](const char* json) { return Level(call(dk_level_read, json)); })
      .def(
          "tiles",
          [](const Level& level) {
            const dk_level& it = *level.it;
            return nb::ndarray<nb::numpy, std::uint8_t>(
                it.tiles,
                {static_cast<std::size_t>(it.height), static_cast<std::size_t>(it.width)});
          },
          nb::rv_policy::reference_internal)
      .def("layout",
           [](const Level& level) {
             return level.it->layout == nullptr
                        ? nb::none()
                        : delvekit::python::LayoutMaker()(*level.it->layout);
           })
      .def("room_at",
           [](const Level& level, int x, int y) { return dk_room_at(level.it.get(), x, y); })
      .def("write", [](const Level& level, int format) {
        return taken(call(dk_level_write, level.it.get(), format));
      });
}

void bind_queries(nb::module_& module) {
  nb::class_<Movement>(module, "Movement")
      .def(
          "__init__",
          [](Movement* self, std::optional<Array<const std::int32_t>> costs, std::uint32_t cross,
             int range, int body, bool diagonal) {
            const dk_movement it{costs ? costs->data() : nullptr, cross, range, body, diagonal};
            new (self) Movement{it, std::move(costs)};
          },
          nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());

  module.def("find_path", [](const Tiles& tiles, int from_x, int from_y, int to_x, int to_y,
                             const Movement& movement) {
    const dk_grid grid = grid_of(tiles);
    const Owned<dk_path> path(call(dk_find_path, &grid, from_x, from_y, to_x, to_y, &movement.it),
                              dk_path_free);
    nb::list points;
    for (int step = 0; step < path->count; ++step) {
      points.append(nb::make_tuple(path->points[step].x, path->points[step].y));
    }
    return nb::make_tuple(points, path->cost);
  });
  module.def("distances", [](const Tiles& tiles, const Array<const std::int32_t>& sources,
                             const Movement& movement, const Array<std::int32_t>& distances) {
    const dk_grid grid = grid_of(tiles);
    call(dk_distances, &grid, reinterpret_cast<const dk_point*>(sources.data()),
         count_of(sources.size() / 2), &movement.it, distances.data());
  });
  module.def("field_of_view", [](const Tiles& tiles, int x, int y, int radius,
                                 std::uint32_t see_through, const Array<std::uint8_t>& seen) {
    const dk_grid grid = grid_of(tiles);
    call(dk_field_of_view, &grid, x, y, radius, see_through, seen.data());
  });
  module.def("line_of_sight", [](const Tiles& tiles, int from_x, int from_y, int to_x, int to_y,
                                 int radius, std::uint32_t see_through) {
    const dk_grid grid = grid_of(tiles);
    std::uint8_t seen = 0;
    call(dk_line_of_sight, &grid, from_x, from_y, to_x, to_y, radius, see_through, &seen);
    return seen != 0;
  });
}

}  // namespace

NB_MODULE(_native, module) {
  // Plans are cached for as long as the interpreter lives.
  nb::set_leak_warnings(false);
  bind_plans(module);
  bind_levels(module);
  bind_queries(module);
  for (const auto& [name, value] : {std::pair<const char*, int>{"TEXT", DK_TEXT},
                                    {"JSON", DK_JSON},
                                    {"SVG", DK_SVG},
                                    {"WALKABLE", DK_WALKABLE},
                                    {"TRANSPARENT", DK_TRANSPARENT},
                                    {"NO_LIMIT", DK_NO_LIMIT}}) {
    module.attr(name) = value;
  }
}
