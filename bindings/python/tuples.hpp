// The C library's structs as Python's tuples. By way of JSON they would take many times as long as
// making the level does.
#pragma once

#include <concepts>

#include <nanobind/nanobind.h>

#include "delvekit.h"

namespace delvekit::python {

namespace nb = nanobind;

/// Of `item(0)` up to `item(count - 1)`.
template <std::invocable<int> Item>
nb::object tuple_of(int count, Item item) {
  nb::object tuple = nb::steal(PyTuple_New(count));
  if (!tuple.is_valid()) throw nb::python_error();
  for (int i = 0; i < count; ++i)
    PyTuple_SetItem(tuple.ptr(), i, nb::cast(item(i)).release().ptr());
  return tuple;
}

/// The entrance, the exit, the solution and each cell's passages.
inline nb::tuple tuple_of(const dk_maze& maze) {
  const auto cells = [](const int* first, int count) {
    return tuple_of(count, [=](int i) { return first[i]; });
  };
  const auto passages = [&](int cell) {
    const int first = maze.first_passage[cell];
    return cells(maze.passages + first, maze.first_passage[cell + 1] - first);
  };
  return nb::make_tuple(maze.entrance, maze.exit, cells(maze.solution, maze.solution_count),
                        tuple_of(maze.cell_count, passages));
}

/// Makes the named tuples of _layout.py.
class LayoutMaker {
 public:
  nb::object operator()(const dk_layout& it) const {
    const auto opening = [&](const dk_point* p) { return p == nullptr ? nb::none() : of(*p); };
    return make(module_.attr("Layout"), of(it.start), opening(it.entrance), opening(it.exit),
                of(it.rooms, it.room_count), of(it.doors, it.door_count),
                of(it.links, it.link_count), of(it.locks, it.lock_count), of(it.keys, it.key_count),
                of(it.shortcuts, it.shortcut_count), of(it.markers, it.marker_count));
  }

 private:
  /// As `tuple.__new__(type, fields)`. The type's own constructor is written in Python, and slow.
  template <class... Fields>
  static nb::object make(nb::handle type, const Fields&... fields) {
    const nb::tuple arguments = nb::make_tuple(nb::make_tuple(fields...));
    PyObject* const made =
        PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(type.ptr()), arguments.ptr(), nullptr);
    if (made == nullptr) throw nb::python_error();
    return nb::steal(made);
  }

  static nb::object room(int index) { return index == DK_NO_ROOM ? nb::none() : nb::cast(index); }

  template <class T>
  nb::object of(const T* items, int count) const {
    return tuple_of(count, [&](int i) { return of(items[i]); });
  }
  [[nodiscard]] nb::object of(dk_point p) const { return make(point_, p.x, p.y); }
  [[nodiscard]] nb::object of(dk_rect r) const { return make(rect_, r.x, r.y, r.width, r.height); }
  [[nodiscard]] nb::object of(const dk_room& it) const {
    return make(room_, of(it.bounds), of(it.box), of(it.parts, it.part_count), it.role);
  }
  [[nodiscard]] nb::object of(const dk_door& it) const {
    return make(door_, of(it.at), it.vertical ? vertical_ : horizontal_,
                nb::make_tuple(room(it.rooms[0]), room(it.rooms[1])), it.passage, it.secret);
  }
  [[nodiscard]] nb::object of(dk_link it) const {
    return make(link_, nb::make_tuple(it.from, it.to), it.passage);
  }
  [[nodiscard]] nb::object of(dk_lock it) const {
    return make(module_.attr("Lock"), of(it.at), it.kind, it.group);
  }
  [[nodiscard]] nb::object of(dk_key it) const {
    return make(module_.attr("Key"), of(it.at), it.kind);
  }
  [[nodiscard]] nb::object of(dk_shortcut it) const {
    return make(module_.attr("Shortcut"), of(it.at), of(it.far_side), it.group);
  }
  [[nodiscard]] nb::object of(dk_marker it) const {
    return make(module_.attr("Marker"), of(it.at), it.name);
  }

  nb::object module_ = nb::module_::import_("delvekit._layout");
  /// What a level has many of is looked up once.
  nb::object point_ = module_.attr("Point");
  nb::object rect_ = module_.attr("Rect");
  nb::object room_ = module_.attr("Room");
  nb::object door_ = module_.attr("Door");
  nb::object link_ = module_.attr("Link");
  nb::str vertical_{"vertical"};
  nb::str horizontal_{"horizontal"};
};

}  // namespace delvekit::python
