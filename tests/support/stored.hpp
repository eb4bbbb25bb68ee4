// Files as released versions stored them. Every release must open them, so they may never be
// edited.
#pragma once

#include <string>

namespace test {

inline const std::string version_1 =
    R"({"format": "delvekit", "version": 1, "properties": {"seed": "5"},
  "width": 7, "height": 3, "tiles": ["#######", "...+,..", "#:#####"],
  "layout": {"start": {"x": 0, "y": 1}, "entrance": {"x": 0, "y": 1}, "exit": {"x": 6, "y": 1},
    "rooms": [{"x": 1, "y": 1, "width": 2, "height": 1}, {"x": 5, "y": 1, "width": 1, "height": 1}],
    "doors": [{"x": 3, "y": 1, "orientation": "vertical", "rooms": [0, null], "passage": 1}],
    "links": [{"from": 0, "to": 1, "passage": 1}],
    "partitions": [{"x": 0, "y": 0, "width": 7, "height": 3, "first_child": 1, "room": null},
                   {"x": 0, "y": 0, "width": 4, "height": 3, "first_child": null, "room": 0},
                   {"x": 4, "y": 0, "width": 3, "height": 3, "first_child": null, "room": 1}],
    "locks": [{"x": 3, "y": 1, "kind": -1}], "keys": [{"x": 2, "y": 1, "kind": -1}],
    "markers": [{"x": 5, "y": 1, "name": "<\"é\">"}]}})";

}  // namespace test
