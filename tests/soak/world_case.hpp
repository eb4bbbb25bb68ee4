// The cases that make floors and endless worlds, of one generator or of a nesting.
#pragma once

#include <delvekit/level_design.hpp>

#include "case_base.hpp"
#include "nestings.hpp"
#include "support/flow_graph.hpp"

namespace soak {

/// Each kind of case returns whether it made a level.
class WorldCase : public CaseBase {
 public:
  using CaseBase::CaseBase;

 protected:
  bool floors() {
    if (size_.width < 5 || size_.height < 3) return false;
    const dk::Floors stack(dice_.bits(), size_);
    const int number = dice_.awkward_int(size_);
    const Generator generator = draw_generator(dice_, size_);
    dk::Result<dk::Floor> floor = stack.try_generate(grid_, number, generator, arena_);
    require(floor.has_value() != generator.validate(size_).has_value(), "a valid floor failed");
    if (!floor) return false;
    dice_.note("stairs ", text_of(floor->up), " and ", text_of(floor->down));
    level_ = std::move(floor->layout);
    audit(generator.perfect);
    require(number == INT_MIN || floor->up == stack.stairs_down(number - 1), "the stairs miss");
    for (const dk::Point p : {floor->up, floor->down}) {
      require((dk::ground_tiles - dk::Tile::bridge).contains(grid_.get(p)), "stairs are blocked");
    }
    return true;
  }

  /// Plain, as a floor or endless. These are all valid, so to be refused is a fault.
  bool nested() {
    const int use = dice_.between(0, 9);
    if (use == 0) {
      const Nesting nesting = draw_nesting(dice_, size_, {.locks = false, .masks = false});
      require(endless(nesting.generator, nesting.loopless_maze), "a valid world was refused");
      return true;
    }
    const dk::Floors stack(dice_.bits(), size_);
    const bool as_floor = use < 6;
    const Allowed allowed{.goal = as_floor ? std::optional(stack.stairs_down(1)) : std::nullopt};
    const Nesting nesting =
        dice_.one_in(6) ? draw_designed(dice_, size_) : draw_nesting(dice_, size_, allowed);
    if (as_floor) {
      dice_.note("as a floor, with stairs planned at ", text_of(stack.stairs_up(1)), " and ",
                 text_of(stack.stairs_down(1)));
      dk::Floor floor = stack.generate(grid_, 1, nesting.generator, arena_);
      level_ = std::move(floor.layout);
      audit_stairs(floor.up, stack.stairs_up(1), "up");
      audit_stairs(floor.down, stack.stairs_down(1), "down");
    } else {
      level_ = dk::generate(grid_, rng_, nesting.generator, arena_);
    }
    for (const dk::Lock& lock : level_.locks) dice_.note("lock ", text_of(lock.at), lock.kind);
    for (const dk::Key& key : level_.keys) dice_.note("key ", text_of(key.at), key.kind);
    audit();
    require(std::ssize(level_.keys) == nesting.keys, "the locks are not as many as were asked for");
    require(level_.structure.exact == nesting.exact, "the structure is wrong about the graph");
    if (nesting.flow) require_none(test::broken_flow(grid_, level_, *nesting.flow));
    require(!nesting.loopless_maze || test::count_islands(grid_) == 0, "a maze has got a loop");
    return true;
  }

  void audit_stairs(dk::Point stair, dk::Point planned, std::string_view name) const {
    require(level_.marker(name) == stair, "a stair is not its marker");
    require((dk::ground_tiles - dk::Tile::bridge).contains(grid_.get(stair)), "stairs are blocked");
    const auto is_outside = [&](dk::Point p) {
      return std::ranges::any_of(level_.outside, [=](dk::Rect area) { return area.contains(p); });
    };
    require(!is_outside(stair), "a stair is outside the mask");
    require(stair == planned || is_outside(planned) || level_.structure.exact,
            "a stair has moved for no reason");
    for (const dk::PrefabSite& prefab : level_.prefabs)
      require(!prefab.bounds.contains(stair), "a stair is in a prefab");
  }

  bool endless(const dk::AnyGenerator& generator, bool loopless = false) {
    const dk::EndlessOptions options{.chunk_size = dice_.one_in(8) ? 64 : 32,
                                     .gated = dice_.one_in(6),
                                     .cache = dice_.one_in(2)};
    const auto place = [&] {
      return dice_.pick(std::array<std::int64_t, 4>{INT64_MIN, -40, INT64_MAX - 4000,
                                                    static_cast<std::int64_t>(dice_.bits()) / 2}) +
             dice_.between(0, 99);
    };
    const std::array corner{place(), place()};
    dice_.note("chunk_size ", options.chunk_size, ", gated ", options.gated, ", at ", corner[0],
               ", ", corner[1]);
    std::optional<dk::Endless<dk::AnyGenerator>> world;
    try {
      world.emplace(dice_.bits(), generator, options, arena_);
    } catch (const dk::Error& error) {
      dice_.note("refused: ", error.what());
      return false;
    }
    dice_.note("seams ", text_of(world->seams()));
    world->fill(grid_, corner[0], corner[1]);

    const dk::Rect part = dk::Rect::spanning(dice_.point_in(size_), {size_.width / 2, 0});
    dk::Grid smaller(part.width, part.height);
    world->fill(smaller, corner[0] + part.x, corner[1] + part.y);
    dk::detail::for_each_point(dk::bounds_of(smaller), [&](dk::Point p) {
      require(smaller.get(p) == grid_.get(p + part.origin()), "two windows disagree");
    });

    // With floor all round the window, whatever is not joined to that is sealed off for good.
    dk::Grid framed(size_.width + 2, size_.height + 2);
    dk::detail::for_each_point(dk::bounds_of(framed), [&](dk::Point p) {
      const dk::Point inner = p - dk::Point{1, 1};
      framed.set(p, size_.contains(inner) ? grid_.get(inner) : dk::Tile::floor);
    });
    require_none(test::broken_region(framed, dk::Layout()));
    require(!loopless || test::count_islands(grid_) == 0, "an endless maze has got a loop");
    return true;
  }
};

}  // namespace soak
