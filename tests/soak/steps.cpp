#include "steps.hpp"

#include <map>
#include <vector>

#include <delvekit/data/registry.hpp>

namespace soak {

struct Forwarded {
  dk::AnyGenerator generator;

  [[nodiscard]] dk::Problem validate(dk::Size size) const { return generator.validate(size); }
  dk::Problem carve(dk::Canvas& canvas) const { return generator.carve(canvas); }
};

}  // namespace soak

template <>
struct delvekit::About<soak::Forwarded> {
  static constexpr AlgorithmInfo info{"Forwarded", Family::design, "Hands its canvas on."};

  static void options(soak::Forwarded& it, auto&& visit) {
    visit(OptionInfo{"generator", "The generator that it runs"}, it.generator);
  }
};

namespace soak {
namespace {

const dk::Registry& registry() {
  static const dk::Registry all = dk::Registry().add<Forwarded>();
  return all;
}

// NOLINTBEGIN(misc-no-recursion): no type of option holds itself
class OptionDice {
 public:
  OptionDice(Dice& dice, dk::Size size, bool extreme)
      : dice_(dice), size_(size), extreme_(extreme) {}

  /// Sets one in so many of them.
  Json members(Object object, const std::vector<dk::OptionSpec>& options, int one_in) {
    for (const dk::OptionSpec& option : options) {
      const bool is_needed = option.kind == dk::OptionKind::map || option.info.name == "role";
      if (!is_needed && !dice_.one_in(one_in)) continue;
      if (!option.is_list) {
        object.set(option.info.name, value(option));
        continue;
      }
      List list;
      for (int left = dice_.between(1, 3); left > 0; --left) list.add(value(option));
      object.set(option.info.name, list);
    }
    return json_of(object);
  }

 private:
  Json value(const dk::OptionSpec& option) {
    const dk::OptionInfo& info = option.info;
    const bool awkward = extreme_ && !dice_.one_in(3);
    switch (option.kind) {
      case dk::OptionKind::flag:
        return json_of(dice_.one_in(2));
      case dk::OptionKind::whole:
        return json_of(awkward ? dice_.awkward_int(size_) : dice_.between(info.least, info.most));
      case dk::OptionKind::fraction:
        return json_of(awkward
                           ? dice_.awkward_fraction()
                           : info.least + (info.most - info.least) * dice_.between(0, 20) / 20.0);
      case dk::OptionKind::choice:
        return json_of(dice_.pick(info.choices));
      case dk::OptionKind::point:
        return point_json(awkward ? dk::Point{dice_.awkward_int(size_), dice_.awkward_int(size_)}
                                  : cell_or_opening(info.name == "start"));
      case dk::OptionKind::name:
        return json_of(dice_.pick(std::array{"boss", "treasure", "entrance", "shop"}));
      case dk::OptionKind::map:
        return rows_json(dice_.pick(std::array{"...\n...\n...\n", "#...#\n..~..\n.....\n#...#\n",
                                               "...###\n...###\n......\n......\n",
                                               ".......\n.#.^.#.\n.......\n", ".\n"}));
      default:
        return members({}, option.members, 2);
    }
  }

  dk::Point cell_or_opening(bool is_cell) {
    const dk::Point any = dice_.point_in(size_);
    const dk::Point cell{any.x | 1, any.y | 1};
    if (is_cell) return cell;
    return dice_.pick(std::array<dk::Point, 4>{
        {{0, cell.y}, {size_.width - 1, cell.y}, {cell.x, 0}, {cell.x, size_.height - 1}}});
  }

  Dice& dice_;
  dk::Size size_;
  bool extreme_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

dk::Result<dk::Plan> read_plan(std::string_view text) {
  return dk::Plan::from_json(text, {.registry = &registry(), .limits = {.max_work = INT64_MAX}});
}

std::string_view draw_type(Dice& dice, dk::Family family) {
  static const auto types = [] {
    std::map<dk::Family, std::vector<std::string>> all;
    for (const dk::StepSpec& step : registry().steps()) {
      const std::string type = step.type();
      if (type != "cyclic" && type != "locks" && type != "wide_ways")
        all[step.info.family].push_back(type);
    }
    return all;
  }();
  return dice.pick(types.at(family));
}

Json draw_step(Dice& dice, std::string_view type, dk::Size size) {
  const dk::StepSpec& spec = *registry().find(type);
  OptionDice options(dice, size, dice.one_in(6));
  // One that is refused is nearly always drawn again, or few such mixes would ever run.
  for (int one_in = 2; one_in < 6; ++one_in) {
    Json step = options.members(Object(type), spec.options, one_in);
    const char* const place = spec.info.family == dk::Family::pass ? "pass" : "generator";
    if (dice.one_in(32) ||
        read_plan(json_of(Object().set(place, step).set("size", size_json(size))).text))
      return step;
  }
  return json_of(type);
}

Json draw_shapes(Dice& dice) {
  static const dk::OptionSpec& shapes = registry().find("flow")->options.at(3);
  return OptionDice(dice, {}, false).members({}, shapes.members, 2);
}

}  // namespace soak
