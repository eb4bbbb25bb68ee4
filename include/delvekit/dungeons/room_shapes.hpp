// The shapes of room that Accretion and Reshape choose from.
//
//     ##....    ##...##    ##...##    #.#.#.#.#    ###...#    ##....###...#
//     ......    .......    #.....#    .........    #......    #......#.....
//     ......    .......    ...~...    ..#.#.#..    ......#    ...##........
//     ....##    ##...##    #.....#    .........    #...###    #.......##..#
//      boxes     cross      circle      hall        blob         cavern
#pragma once

#include <cstdint>

#include <delvekit/core/requirements.hpp>
#include <delvekit/grid/basic_grid.hpp>
#include <delvekit/passes/liquid.hpp>
#include <delvekit/query/regions.hpp>

namespace delvekit {

/// A shape of the game's own. It is mirrored and turned at random.
struct DrawnShape {
  /// The most tiles on a side.
  static constexpr int longest = 60;

  /// Its walkable tiles are the floor, and must be one piece. Water, lava or holes are its pool.
  Grid tiles{};
  /// Beside the weights of the other shapes.
  int weight = 1;
};

/// How often each shape is tried, from 0 to 1000. Large shapes fit less often than small ones.
struct RoomShapes {
  /// Plain rectangles.
  int rectangles = 1;
  /// Two or three boxes that overlap.
  int boxes = 3;
  int crosses = 3;
  /// Circles, octagons, and rooms with round ends.
  int circles = 3;
  /// Large rooms with rows of pillars.
  int halls = 2;
  /// Small natural chambers.
  int blobs = 5;
  /// Large ones, with rocks in them.
  int caverns = 3;
  /// The chance of a pool in a circle or cross that has space for one.
  double pool_chance = 0.5;
  Liquid pools = Liquid::water;
  OptionList<DrawnShape> drawn{};

  /// Adds its conditions to those of the algorithm that has it.
  Requirements& require(Requirements& all) const {
    all.within("shapes.rectangles", rectangles, 0, 1000)
        .within("shapes.boxes", boxes, 0, 1000)
        .within("shapes.crosses", crosses, 0, 1000)
        .within("shapes.circles", circles, 0, 1000)
        .within("shapes.halls", halls, 0, 1000)
        .within("shapes.blobs", blobs, 0, 1000)
        .within("shapes.caverns", caverns, 0, 1000)
        .chance("shapes.pool_chance", pool_chance)
        .that(pools <= Liquid::chasm, "shapes.pools must be water, lava or chasm")
        .that(drawn.size() <= 1000, "shapes.drawn may have 1000 shapes, not ", drawn.size());
    bool any = (rectangles | boxes | crosses | circles | halls | blobs | caverns) != 0;
    for (const DrawnShape& shape : drawn) {
      const Size size = shape.tiles.size();
      all.within("the weight of a drawn shape", shape.weight, 0, 1000)
          .that(size.width <= DrawnShape::longest && size.height <= DrawnShape::longest,
                "a drawn shape is ", size, "; its sides may be at most ", DrawnShape::longest);
      if (all.problem()) return all;
      const int pieces = regions(shape.tiles, walkable, drawn.get_allocator().arena()).count();
      all.that(pieces == 1, "the floor of a drawn shape is in ", pieces,
               " pieces; it must be in one");
      any = any || shape.weight > 0;
    }
    return all.that(any, "shapes has no weight above 0");
  }
};

}  // namespace delvekit
