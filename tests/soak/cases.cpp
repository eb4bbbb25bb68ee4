#include "cases.hpp"

#include <delvekit/level_design.hpp>

#include "world_case.hpp"

namespace soak {
namespace {

/// Mostly small, where the edge cases are close together and cheap.
dk::Size draw_size(Dice& dice, Kind kind) {
  const auto up_to = [&](int least, int width, int height) {
    return dk::Size{dice.between(least, width), dice.between(least, height)};
  };
  if (kind == Kind::endless) return up_to(1, 100, 70);
  if (kind == Kind::nested) return {dice.between(61, 72), dice.between(31, 42)};
  const int share = dice.between(0, 999);
  dk::Size size;
  if (share < 100) {
    size = up_to(0, 12, 12);
  } else if (share < 860) {
    size = up_to(5, 32, 22);
  } else if (share < 930) {
    size = up_to(3, 200, 9);
  } else if (share < 997) {
    size = up_to(15, 84, 54);
  } else {
    size = share < 999 ? up_to(3, 2500, 16) : up_to(60, 280, 200);
  }
  return dice.one_in(2) ? size : dk::Size{size.height, size.width};
}

class Case : public WorldCase {
 public:
  using WorldCase::WorldCase;

  /// Whether it made a level.
  bool run(Kind kind) {
    switch (kind) {
      case Kind::plain:
        return plain();
      case Kind::passes:
        return passes();
      case Kind::recipe:
        return recipe();
      case Kind::locks:
        return locks();
      case Kind::shaped:
        return shaped();
      case Kind::floors:
        return floors();
      case Kind::endless:
        return endless(draw_generator(dice_, {32, 32}));
      case Kind::nested:
        return nested();
    }
    return false;
  }

 private:
  enum class Fails : bool { only_if_invalid, for_every_seed_or_none };

  bool make(const Generator& generator, Fails fails = Fails::only_if_invalid) {
    const dk::Rng seed = rng_;
    dk::Result<dk::Layout> made = dk::try_generate(grid_, rng_, generator, arena_);
    const bool valid = !generator.validate(size_);
    if (valid && fails == Fails::for_every_seed_or_none && (!made || dice_.one_in(4))) {
      dk::Grid other(size_.width, size_.height);
      const dk::Result<dk::Layout> again = dk::try_generate(other, rng_, generator, arena_);
      if (!again) dice_.note("another seed: ", again.error().what());
      require(again.has_value() == made.has_value(), "it fails for some seeds only");
    }
    if (!made) {
      dice_.note("refused: ", made.error().what());
      require(!valid || fails != Fails::only_if_invalid, made.error().what());
      require(valid || rng_ == seed, "a refusal touched the engine");
      require(test::count_tiles(grid_, dk::Tile::door) == size_.area(), "a refusal set a tile");
      return false;
    }
    require(valid, "validate refuses what generate accepts");
    level_ = std::move(*made);
    audit(generator.perfect);
    if (dice_.one_in(32)) make_again(generator, seed);
    return true;
  }

  void make_again(const Generator& generator, dk::Rng seed) {
    arena_.dirt ^= 0xFF;
    dk::Grid twin(size_.width, size_.height);
    require(dk::generate(twin, seed, generator, arena_) == level_ && twin == grid_,
            "one seed gives two levels");
  }

  /// Whether the pass ran.
  template <dk::Pass P>
  bool apply(const P& pass) {
    if (dice_.is_logged()) dice_.note("on\n", dk::to_text(grid_));
    const dk::Grid before = grid_;
    const dk::Layout was = level_;
    if (const dk::Problem problem = dk::try_apply(grid_, rng_, level_, pass)) {
      dice_.note("refused: ", problem->what());
      require(grid_ == before && level_ == was, "a refusal changed the level");
      return false;
    }
    audit();
    require(level_.start == was.start && level_.entrance == was.entrance && level_.exit == was.exit,
            "a pass moved the start or an opening");
    const auto is_touched = [&](const dk::Room& room) {
      return std::ranges::any_of(test::points_of(room.box()),
                                 [&](dk::Point p) { return grid_.get(p) != before.get(p); });
    };
    const auto gained = std::ssize(level_.rooms) - std::ssize(was.rooms);
    require(gained >= 0 || -gained <= std::ranges::count_if(was.rooms, is_touched),
            "a pass lost a room that it left alone");
    require(gained <= 0 || level_.rooms.back().role == "secret", "a pass made up a room");
    for (const dk::Marker& marker : level_.markers) {
      require(dk::is_walkable(grid_.get(marker.at)), "a marker is buried");
    }
    return true;
  }

  void apply_any() {
    const Pass pass = draw_pass(dice_, size_);
    require(apply(pass) != pass.validate(size_).has_value(), "a valid pass failed");
  }

  bool plain() { return make(draw_generator(dice_, size_)); }

  bool passes() {
    if (!plain()) return false;
    for (int left = dice_.between(1, 3); left > 0; --left) apply_any();
    return true;
  }

  bool recipe() {
    if (dice_.one_in(2)) {
      const int passage = dice_.between(1, 4);
      const int wall = dice_.between(1, 3);
      dice_.note("Scaled, passage ", passage, ", wall ", wall);
      const dk::Size inner = dk::detail::Stretch(size_, passage, wall).inner();
      return make({dk::Scaled{draw_generator(dice_, inner), passage, wall}, false});
    }
    const Generator first = draw_generator(dice_, size_);
    const dk::Recipe steps{first, draw_pass(dice_, size_)};
    if (!dice_.one_in(4)) return make({steps, false});
    dice_.note("BestOf");
    const auto score = [](const dk::Grid& level) { return test::count_tiles(level); };
    return make({dk::BestOf{steps, 2, score}, false});
  }

  int draw_count(int most) {
    return dice_.one_in(8) ? dice_.awkward_int(size_) : dice_.between(0, most);
  }

  /// With `allow_fewer`, a goal that no lock can bar is no error.
  [[nodiscard]] bool is_near_goal(const dk::Locks& wanted) const {
    const std::optional<dk::Point> goal = wanted.goal ? wanted.goal : level_.exit;
    return goal && test::Walk(grid_, level_.start).steps[*goal] < 8;
  }

  bool locks() {
    if (!(dice_.one_in(8) ? shaped() : plain())) return false;
    if (dice_.one_in(3)) apply_any();
    if (dice_.one_in(3)) {
      const dk::Narrow narrow{.count = draw_count(6), .max_width = draw_count(12)};
      dice_.note("Narrow, count ", narrow.count, ", max_width ", narrow.max_width);
      apply(narrow);
    }
    // The checker's player takes time in the square of the locks.
    const int count = draw_count(6);
    dk::Locks wanted{.count = size_.area() > 5000 ? std::min(count, 200) : count,
                     .keys = static_cast<dk::Keys>(dice_.between(0, 2)),
                     .allow_fewer = !dice_.one_in(4)};
    if (dice_.one_in(6)) wanted.goal = dice_.point_in(size_);
    if (dice_.one_in(6)) wanted.at.push_back(dice_.point_in(size_));
    if (level_.marker("boss") && dice_.one_in(2)) wanted.guard = "boss";
    dice_.note("Locks, count ", wanted.count, ", keys ", text_of(wanted.keys), ", allow_fewer ",
               wanted.allow_fewer, ", goal ", text_of(wanted.goal), ", guard ",
               wanted.guard.view());
    for (const dk::Point p : wanted.at) dice_.note("  at ", text_of(p));
    if (!wanted.at.empty() || wanted.count == 0 || (wanted.allow_fewer && is_near_goal(wanted)))
      expect_ = test::Expect::chosen_locks;
    if (!apply(wanted)) return true;
    for (const dk::Lock& lock : level_.locks) dice_.note("lock ", text_of(lock.at), lock.kind);
    for (const dk::Key& key : level_.keys) dice_.note("key ", text_of(key.at), key.kind);
    const auto safe = [&] {
      return dk::check_locks(grid_, level_, {.everywhere = true}, arena_).safe;
    };
    require(safe(), "the locks can trap the player");
    require(dk::pacing(grid_, level_, {}, arena_).has_value(), "the level has no pacing");
    if (!dice_.one_in(3)) return true;
    apply_any();
    require(safe(), "after a pass, the locks can trap the player");
    return true;
  }

  dk::Mask draw_mask() {
    dk::Mask mask = dk::Mask::ellipse(size_);
    if (dice_.one_in(2)) {
      const dk::Size coarse = dice_.one_in(4) ? size_ : dk::Size{dice_.between(2, 9), 5};
      mask = dk::Mask(test::noise(coarse, dice_.between(0, 3) / 10.0, rng_), dk::walkable)
                 .stretched(size_);
      if (!dice_.one_in(8)) mask = mask.largest_piece();
    }
    if (dice_.is_logged()) dice_.note("mask\n", dk::to_text(mask.tiles()));
    return mask;
  }

  dk::PrefabPlan draw_prefab() {
    static constexpr std::array drawings{"#?#\n?B?\n#?#", "##+##\n#.B.#\n#...?\n#####",
                                         "#?####\n#.#..#\n#.+B:#\n#.#..?\n######",
                                         "###:#\n+..B+\n#####", "#???#\n#.B.#\n#####"};
    const char* const drawing = dice_.pick(drawings);
    dk::PrefabPlan plan{.prefab = dk::Prefab::from_text(drawing, {{'B', "boss"}}).value(),
                        .count = dice_.one_in(4) ? draw_count(3) : 1,
                        .doors = dice_.one_in(2) ? draw_count(4) : 1};
    if (dice_.one_in(3)) plan.at = dice_.point_in(size_);
    if (dice_.one_in(50)) plan.at = {dice_.awkward_int(size_), dice_.awkward_int(size_)};
    if (dice_.one_in(3)) plan.turns = dice_.between(0, 3);
    dice_.note("prefab, count ", plan.count, ", doors ", plan.doors, ", at ", text_of(plan.at),
               ", turns ", text_of(plan.turns), "\n", drawing);
    return plan;
  }

  bool shaped() {
    dk::Shaped<Generator> shape{draw_generator(dice_, size_)};
    if (dice_.one_in(8)) {
      dice_.note("Patchwork");
      return make({dk::Patchwork<Generator, Generator>{draw_mask(), shape.generator,
                                                       draw_generator(dice_, size_)},
                   false});
    }
    if (!dice_.one_in(3)) shape.mask = draw_mask();
    while (dice_.one_in(3) && shape.prefabs.size() < 3) shape.prefabs.push_back(draw_prefab());
    if (dice_.one_in(4)) shape.open.push_back(dice_.point_in(size_));
    for (const dk::Point p : shape.open) dice_.note("open ", text_of(p));
    if (dice_.one_in(4)) {
      const dk::Point corner = dice_.point_in(size_);
      const dk::Rect kept =
          dk::Rect{corner.x, corner.y, dice_.between(1, 5), dice_.between(1, 5)}.intersection(
              dk::bounds_of(grid_).grown(-1));
      dk::Grid old(size_.width, size_.height);
      for (const dk::Point p : test::points_of(kept)) {
        old.set(p, dice_.one_in(2) ? dk::Tile::floor : dice_.pick(dk::tile_kinds));
      }
      shape.keep = dk::Keep(old, [&](dk::Point p) { return kept.contains(p); });
      if (dice_.is_logged())
        dice_.note("kept ", kept.width, "x", kept.height, " at ", text_of(corner), "\n",
                   dk::to_text(old));
    }
    if (!make({shape, false}, Fails::for_every_seed_or_none)) return false;
    for (const dk::Point p : shape.open) require(dk::is_walkable(grid_.get(p)), "open is shut");
    dk::detail::for_each_point(dk::bounds_of(grid_), [&](dk::Point p) {
      if (shape.keep.where().contains(p)) {
        const dk::Tile kept = shape.keep.tiles().get(p);
        const bool is_revealed = kept == dk::Tile::secret_door && grid_.get(p) == dk::Tile::door;
        require(grid_.get(p) == kept || is_revealed, "a kept tile changed");
      } else if (shape.mask.is_set() && !shape.mask.contains(p) && !level_.entrance) {
        require(grid_.get(p) == dk::Tile::wall, "the level leaves its mask");
      }
    });
    return true;
  }
};

Kind draw_kind(Dice& dice) {
  constexpr std::array<int, kind_names.size()> per_thousand{670, 120, 30, 50, 50, 25, 5, 50};
  int share = dice.between(0, 999);
  std::size_t kind = 0;
  while ((share -= per_thousand[kind]) >= 0) ++kind;
  return static_cast<Kind>(kind);
}

}  // namespace

Outcome run_case(Dice& dice) {
  Outcome outcome;
  outcome.kind = draw_kind(dice);
  const dk::Size size = draw_size(dice, outcome.kind);
  outcome.tiles = size.area();
  dice.note(kind_names[static_cast<std::size_t>(outcome.kind)], ", ", size.width, "x", size.height);
  StrictArena arena{.left = (1U << 20) + 400 * static_cast<std::size_t>(size.area()),
                    .dirt = dice.between(0, 255)};
  {
    Case one(dice, size, arena);
    try {
      outcome.made = one.run(outcome.kind);
    } catch (const std::exception& error) {
      outcome.fault = error.what();
    }
    if (dice.is_logged()) dice.note(dk::to_text(one.grid()));
  }
  if (arena.blocks != 0) outcome.fault = "memory leaks";
  return outcome;
}

}  // namespace soak
