// The members that are not made of others: how each is described, and set from a checked plan.
#include "designs.hpp"
#include "plan_checker.hpp"

// NOLINTBEGIN(misc-no-recursion): a plan is at most `PlanLimits::max_depth` deep
namespace delvekit::detail {

inline constexpr auto tile_choices =
    std::apply([](auto... names) { return std::array{std::string_view(names)...}; }, tile_names);

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

OptionSpec spec_of_leaf(const OptionInfo& info, Leaf member) {
  using enum OptionKind;
  OptionSpec spec{info};
  const auto is = [&](OptionKind kind, JsonValue usual = {}) {
    spec.kind = kind;
    spec.usual = std::move(usual);
  };
  const auto words = [](std::string_view usual) {
    return usual.empty() ? JsonValue() : JsonValue::of_text(usual);
  };
  const auto tiles = [&](JsonValue usual, bool is_list) {
    is(choice, std::move(usual));
    spec.info.choices = tile_choices;
    spec.is_list = is_list;
  };
  const auto prefab = [&](Prefab*) {
    PrefabText source;
    is(record);
    spec.members = specs_of(source);
    spec.members.front().kind = drawing;
  };
  std::visit(Overloaded{[&](bool* it) { is(flag, JsonValue::of_flag(*it)); },
                        [&](int* it) { is(whole, JsonValue::of_whole(*it)); },
                        [&](double* it) { is(fraction, JsonValue::of_fraction(*it)); },
                        [&](Point* it) {
                          is(point, json_of(std::array{it->x, it->y}));
                        },
                        [&](Size* it) { is(size, json_of(*it)); },
                        [&](Rect*) { is(rect); },
                        [&](FarPoint*) { is(far_point); },
                        [&](Seed*) { is(seed); },
                        [&](Name* it) { is(name, words(it->view())); },
                        [&](char*) { is(character); },
                        [&](std::string* it) { is(text, words(*it)); },
                        [&](Text* it) { is(text, words(*it)); },
                        [&](Tile* it) { tiles(words(tile_choices[kind_index(*it)]), false); },
                        [&](TileRule*) { tiles({}, true); },
                        [&](Grid*) { is(map); },
                        [&](MaskShape*) { is(mask); },
                        prefab,
                        [&](Score*) { is(score); },
                        [&](AnyGenerator*) { is(generator); },
                        [&](AnyPass*) { is(pass); },
                        [&](AnyTopology*) { is(topology); }},
             member);
  return spec;
}

std::size_t index_of_choice(const OptionInfo& info, const Node& node) {
  return static_cast<std::size_t>(std::find(info.choices.begin(), info.choices.end(), node->text) -
                                  info.choices.begin());
}

inline Tile tile_of(const Node& node) {
  return tile_kinds[index_of_choice({.name = "", .help = "", .choices = tile_choices}, node)];
}

/// A string, or the rows of a map.
inline std::string text_of(const Node& node) {
  std::string text = node->text;
  for (const JsonValue& row : node->items) text.append(row.text).append("\n");
  return text;
}

template <class T>
void take(T& member, Result<T> read, const Node& node) {
  read ? void(member = std::move(*read)) : node.report(read.error().what());
}

/// A step that says where it is in its plan when it refuses its options.
template <class Any>
struct Placed {
  Any step;
  std::string place;

  [[nodiscard]] Problem validate(Size size) const {
    Problem problem = step.validate(size);
    // A step inside this one has given a longer place.
    if (problem && std::string_view(problem->what()).find(place + '.') == std::string_view::npos) {
      problem = Error(place.size() > 90 ? "" : place + ": ", problem->what());
    }
    return problem;
  }
  [[nodiscard]] bool may_fail() const noexcept { return step.may_fail(); }

  template <AnyCanvas C>
    requires Algorithm<Any>
  Problem carve(C& canvas) const {
    return step.carve(canvas);
  }
  template <AnyCanvas C>
    requires Pass<Any>
  Problem apply(C& canvas) const {
    return step.apply(canvas);
  }
};

template <class Any>
void assign_step(Any& member, const Node& node, Builder& builder) {
  const JsonValue whole = as_object(*node);
  MadeStep step = builder.registry.find(whole["type"].text)->make(node.holding(whole), builder);
  member = std::move(*std::get_if<Any>(&step));
  if constexpr (!std::same_as<Any, AnyTopology>) member = Placed<Any>{member, node.place()};
}

void assign_leaf(Leaf member, const Node& node, Builder& builder) {
  const auto number = [&](std::size_t i) { return *number_in<int>(node->items[i].text); };
  const auto rule = [&](TileRule* it) {
    TileSet kinds;
    node.items([&](const Node& kind) { kinds = kinds | tile_of(kind); });
    *it = kinds;
  };
  const auto mask = [&](MaskShape* it) {
    *it = {.is_ellipse = node->is_scalar()};
    if (!it->is_ellipse) take(it->drawing.emplace(), from_text(text_of(node)), node);
  };
  const auto prefab = [&](Prefab* it) {
    PrefabText source;
    assign_members(source, node, builder);
    take(*it, Prefab::parse(source.text, source.options), node);
  };
  const auto score = [&](Score* it) {
    for (const NamedScore& known : builder.registry.scores()) {
      if (known.name == node->text) *it = known.score;
    }
  };
  std::visit(Overloaded{[&](bool* it) { *it = node.flag(); },
                        [&](int* it) { *it = *number_in<int>(node->text); },
                        [&](double* it) { *it = *node->fraction(); },
                        [&](Point* it) {
                          *it = Point{number(0), number(1)};
                        },
                        [&](Size* it) { *it = *size_in(node->text); },
                        [&](Rect* it) {
                          *it = Rect{number(0), number(1), number(2), number(3)};
                        },
                        [&](FarPoint* it) { *it = *numbers_in<std::int64_t, 2>(node->text, ","); },
                        [&](Seed* it) { it->value = *seed_of(node->text); },
                        [&](Name* it) { *it = node->text; },
                        [&](char* it) { *it = node->text.front(); },
                        [&](std::string* it) { *it = text_of(node); },
                        [&](Text* it) { *it = text_of(node); },
                        [&](Tile* it) { *it = tile_of(node); },
                        rule,
                        [&](Grid* it) { take(*it, from_text(text_of(node)), node); },
                        mask,
                        prefab,
                        score,
                        [&](AnyGenerator* it) { assign_step(*it, node, builder); },
                        [&](AnyPass* it) { assign_step(*it, node, builder); },
                        [&](AnyTopology* it) { assign_step(*it, node, builder); }},
             member);
}

}  // namespace delvekit::detail
// NOLINTEND(misc-no-recursion)
