#include "plan_checker.hpp"

#include "designs.hpp"

// NOLINTBEGIN(misc-no-recursion): a plan is at most `PlanLimits::max_depth` deep
namespace delvekit::detail {

/// Whether some of the options are members of this one, as "openings.cut" is of "openings".
inline bool is_group(Options options, std::string_view name) {
  return std::any_of(options.begin(), options.end(), [&](const OptionSpec& option) {
    const std::size_t dot = option.info.name.rfind('.');
    return dot != std::string_view::npos && same_name(option.info.name.substr(0, dot), name);
  });
}

/// With its options in their order and none at its default. A step with none is only its name.
inline JsonValue tidied(JsonValue object, Options options) {
  JsonValue tidy = JsonValue::of_object();
  if (object["type"]) tidy.set("type", object["type"]);
  for (const OptionSpec& option : options) {
    for (JsonValue& given : object.items) {
      if (given.name != option.info.name || !given || given == option.usual) continue;
      tidy.set(option.info.name, std::move(given));
      break;
    }
  }
  return object["type"] && tidy.items.size() == 1 ? object["type"] : tidy;
}

class PlanChecker {
 public:
  PlanChecker(const Registry& registry, const PlanOptions& options)
      : registry_(registry), load_(options.load), limits_(options.limits) {}

  JsonValue plan(const Node& node) {
    const Options options = Registry::plan_options();
    const OptionSpec& floor = options.back();
    JsonValue whole = level(node, options, {});
    const JsonValue* const given = floors_in(*node);
    if (given != nullptr && !node.failed()) {
      whole.set("floors", floors(node.member("floors", *given), floor.members, whole));
    }
    return whole;
  }

 private:
  static const JsonValue* floors_in(const JsonValue& plan) {
    const JsonValue* given = nullptr;
    for (const JsonValue& member : plan.items) {
      if (same_name(member.name, "floors") && member) given = &member;
    }
    return given;
  }

  /// A number of floors like the plan's own level, or a list of how they differ from it.
  JsonValue floors(const Node& node, Options options, const JsonValue& above) {
    if (node->kind != JsonValue::Kind::list) {
      const JsonValue count = checked_scalar({.kind = OptionKind::whole}, node);
      return JsonValue::of_whole(node.holding(count).whole(1, limits_.max_floors));
    }
    const std::size_t inherited = above.dump().size();
    std::int64_t count = 0;
    JsonValue all = JsonValue::of_list();
    node.items([&](const Node& item) {
      if (!spend(item, inherited)) return;
      const JsonValue& floor = all.items.emplace_back(level(item, options, above));
      const Node repeat = item.holding(floor)["repeat"];
      count += repeat ? repeat.whole(1, limits_.max_floors) : 1;
      if (count > limits_.max_floors) past(node, "floors", "max_floors", limits_.max_floors);
    });
    node.require(count > 0, "a number, or a list of one floor or more");
    return all;
  }

  /// A plan, or a floor of the plan `above`. As in a config file, it may also hold the options of
  /// its generator.
  JsonValue level(const Node& node, Options options, const JsonValue& above) {
    const bool is_plan = node.place().empty();
    const bool is_lone_step = !is_record(*node);
    JsonValue own = JsonValue::of_object();
    std::vector<const JsonValue*> others;
    for (const JsonValue& member : node->items) {
      if (is_lone_step) break;
      if (find_option(options, member.name) == nullptr) {
        if (!is_plan || !is_passed_over(member.name)) others.push_back(&member);
      } else if (!same_name(member.name, "floors")) {
        own.items.push_back(member);
      }
    }
    JsonValue whole = record(is_lone_step ? node : node.holding(own), options);
    JsonValue generator = whole["generator"] ? whole["generator"] : above["generator"];
    for (const JsonValue* member : others) {
      if (node.failed()) return whole;
      std::vector<std::string> names = names_of(options);
      const Node place = node.member(member->name, *member);
      if (!pass_down(generator, place, names) && *member) {
        refuse_name(place, generator ? as_object(generator)["type"].text : "a plan", names);
      }
    }
    if (node.failed()) return whole;
    const bool own_locks = whole["locks"] ? give_locks(generator, whole["locks"], true)
                                          : whole["generator"] && above["locks"] &&
                                                give_locks(generator, above["locks"], false);
    // Floors with other generators still need the count.
    const JsonValue* const stack = floors_in(*node);
    if (own_locks && (stack == nullptr || stack->items.empty())) whole.set("locks", {});
    if (!others.empty() || own_locks) whole.set("generator", std::move(generator));
    return tidied(std::move(whole), options);
  }

  /// A generator that makes its own locks takes the level's count, in place of the Locks pass.
  bool give_locks(JsonValue& generator, const JsonValue& count, bool replaces) const {
    if (!has_own_locks(generator, registry_)) return false;
    JsonValue whole = as_object(generator);
    const StepSpec& spec = *registry_.find(whole["type"].text);
    JsonValue inner = whole["generator"];
    if (give_locks(inner, count, replaces)) {
      whole.set("generator", std::move(inner));
    } else if (replaces || !whole["locks"]) {
      whole.set("locks", count);
    }
    generator = tidied(std::move(whole), spec.options);
    return true;
  }

  static bool is_passed_over(std::string_view name) {
    return name == "$schema" || same_name(name, "game") ||
           std::any_of(command_settings.begin(), command_settings.end(),
                       [&](std::string_view setting) { return same_name(name, setting); });
  }

  /// Sets an option of a checked generator, or else of the one that it runs. Collects the names
  /// that it could have been.
  bool pass_down(JsonValue& generator, const Node& node, std::vector<std::string>& names) {
    if (!generator || !spend(node, generator.dump().size())) return false;
    JsonValue whole = as_object(generator);
    const Options options = registry_.find(whole["type"].text)->options;
    JsonValue given = JsonValue::of_object();
    if (put(given, options, node->name, node)) {
      for (const JsonValue& option : given.items) whole.set(option.name, option);
    } else {
      const std::vector<std::string> own = names_of(options);
      names.insert(names.begin(), own.begin(), own.end());
      JsonValue inner = whole["generator"];
      if (!pass_down(inner, node, names)) return false;
      whole.set("generator", std::move(inner));
    }
    generator = tidied(std::move(whole), options);
    return true;
  }

  /// An object with a type is a step, and not the record that holds one.
  static bool is_record(const JsonValue& json) {
    return json.kind == JsonValue::Kind::object && !json["type"];
  }

  JsonValue record(const Node& node, Options options) {
    JsonValue whole = JsonValue::of_object();
    if (!is_record(*node) && !options.empty()) {
      const std::string_view first = options.front().info.name;
      put(whole, options, first, node.place().empty() ? node.member(first, *node) : node);
    } else {
      for (const JsonValue& member : node->items) {
        put_or_refuse(whole, "it", options, node.member(member.name, member));
      }
    }
    return tidied(std::move(whole), options);
  }

  /// A name, "name option=value ...", or an object with a type.
  JsonValue step(const Node& node, OptionKind kind) {
    if (++steps_ > limits_.max_steps) return past(node, "steps", "max_steps", limits_.max_steps);
    if (depth_ > limits_.max_depth)
      return past(node, "nested steps", "max_depth", limits_.max_depth);
    const JsonValue worded = node->kind == JsonValue::Kind::text ? from_words(node) : JsonValue();
    const Node given = worded ? node.holding(worded) : node;
    if (!given.require(given->kind == JsonValue::Kind::object, "a name, or an object with a type"))
      return {};
    const StepSpec* const spec =
        step_named(worded ? node.holding(worded["type"]) : node["type"], kind);
    if (spec == nullptr) return {};

    JsonValue whole = JsonValue::of_object();
    const std::string type = whole.set("type", JsonValue::of_text(spec->type())).text;
    ++depth_;
    for (const JsonValue& member : given->items) {
      if (member.name == "type") continue;
      put_or_refuse(whole, type, spec->options, node.member(member.name, member));
    }
    --depth_;
    for (const OptionSpec& option : spec->options) {
      const bool is_needed =
          option.kind == OptionKind::generator || option.kind == OptionKind::score;
      if (!is_needed || option.is_list || option.is_optional || whole[option.info.name]) continue;
      const Node missing = node.holding(whole)[option.info.name];
      option.kind == OptionKind::score ? void(score(missing)) : missing.refuse("a generator");
    }
    return tidied(std::move(whole), spec->options);
  }

  /// An option with no value is true, and of two with one name the last counts.
  JsonValue from_words(const Node& node) {
    JsonValue whole = JsonValue::of_object();
    const std::vector<std::string> words = words_of(node->text);
    whole.set("type", JsonValue::of_text(words.empty() ? "" : words.front()));
    if (!node.require(words.size() <= 200, "a name and fewer than 200 options")) return whole;
    for (std::size_t i = 1; i < words.size(); ++i) {
      const std::size_t equals = words[i].find('=');
      const std::string name = words[i].substr(0, equals);
      if (same_name(name, "type")) node.refuse("a name and options, with no second type");
      std::erase_if(whole.items, [&](const JsonValue& it) { return same_name(it.name, name); });
      whole.set(name, JsonValue::of_text(name == words[i] ? "true" : words[i].substr(equals + 1)));
    }
    return whole;
  }

  [[nodiscard]] const StepSpec* step_named(const Node& name, OptionKind kind) const {
    const StepSpec* const spec = registry_.find(name->text);
    if (spec != nullptr && spec->kind() == kind) return spec;
    if (spec != nullptr) {
      name.report(spec->type() + " is " + OptionSpec{.kind = spec->kind()}.range() +
                  ", but this must be " + OptionSpec{.kind = kind}.range());
    }
    std::vector<std::string> names;
    for (const StepSpec& other : registry_.steps()) {
      if (other.kind() == kind) names.push_back(other.type());
    }
    choose(name, names);
    return nullptr;
  }

  /// Returns whether there is such an option.
  bool put(JsonValue& object, Options options, std::string_view name, const Node& node) {
    if (const OptionSpec* const option = find_option(options, name)) {
      if (object[option->info.name])
        node.report(std::string(option->info.name) + " is given twice");
      if (node && !node.failed()) object.set(option->info.name, value(*option, node));
      return true;
    }
    if (!is_group(options, name)) return false;
    node.require(node->kind == JsonValue::Kind::object || !node, "an object");
    for (const JsonValue& member : node->items) {
      const std::string full = std::string(name) + '.' + member.name;
      const Node inner = node.member(member.name, member);
      if (node.failed() || put(object, options, full, inner)) continue;
      inner.report("there is no such option; " + cure(full, names_of(options)));
    }
    return true;
  }

  void put_or_refuse(JsonValue& object, std::string_view owner, Options options, const Node& node) {
    if (node.failed() || put(object, options, node->name, node)) return;
    refuse_name(node, owner, names_of(options));
  }

  static std::vector<std::string> names_of(Options options) {
    std::vector<std::string> names;
    for (const OptionSpec& option : options) names.emplace_back(option.info.name);
    return names;
  }
  static std::string cure(std::string_view typed, const std::vector<std::string>& names) {
    if (names.empty()) return "it takes none";
    return guess_at(typed, names).value_or("it takes " + either(names, 100));
  }
  static void refuse_name(const Node& node, std::string_view owner,
                          const std::vector<std::string>& names) {
    node.report(std::string(owner) + " has no such option; " + cure(node->name, names));
  }

  JsonValue value(const OptionSpec& option, const Node& node) {
    if (option.is_optional && node->kind == JsonValue::Kind::text &&
        same_name(node->text, "auto")) {
      return option.usual ? JsonValue::of_text("auto") : JsonValue();
    }
    if (!option.is_list) return item(option, node);
    // One item stands for a list of it.
    JsonValue all = JsonValue::of_list();
    if (node->kind != JsonValue::Kind::list) return JsonValue::of_list({item(option, node)});
    node.items([&](const Node& each) { all.items.push_back(item(option, each)); });
    return all;
  }

  JsonValue item(const OptionSpec& option, const Node& node) {
    if (!node.require(static_cast<bool>(node), "a value")) return {};
    switch (option.kind) {
      case OptionKind::generator:
      case OptionKind::pass:
      case OptionKind::topology:
        return step(node, option.kind);
      case OptionKind::record:
        return record(node, option.members);
      case OptionKind::score:
        return score(node);
      case OptionKind::mask:
        return same_name(node->text, "circle") ? JsonValue::of_text("circle")
                                               : map(node, FileUse::mask);
      case OptionKind::map:
        return map(node, FileUse::map);
      case OptionKind::drawing:
        return map(node, FileUse::prefab);
      default:
        return checked_scalar(option, node);
    }
  }

  [[nodiscard]] JsonValue score(const Node& node) const {
    std::vector<std::string> names;
    for (const NamedScore& known : registry_.scores()) names.push_back(known.name);
    return JsonValue::of_text(names[choose(node, names)]);
  }

  /// A list of rows, text with line breaks, or the name of a file.
  JsonValue map(const Node& node, FileUse use) {
    std::string text = node->text;
    if (node->kind == JsonValue::Kind::list) {
      node.items([&](const Node& row) { text.append(row.text()).append("\n"); });
    } else if (!node.require(node->is_scalar(), "a list of rows, or the name of a file")) {
      return {};
    } else if (text.find('\n') == std::string::npos) {
      text = loaded(node, use);
    }
    JsonValue rows = JsonValue::of_list();
    std::size_t longest = 0;
    std::string_view rest = text;
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    while (!rest.empty() && spend(node, 16)) {
      const std::string_view row = rest.substr(0, rest.find_first_of("\r\n"));
      rest.remove_prefix(row.size());
      rest.remove_prefix(rest.starts_with("\r\n") ? 2 : smaller<std::size_t>(1, rest.size()));
      rows.items.push_back(JsonValue::of_text(row));
      longest = larger(longest, row.size());
    }
    // The rectangle round ragged rows is what takes the memory.
    spend(node, std::uint64_t{longest} * rows.items.size());
    return rows;
  }

  [[nodiscard]] std::string loaded(const Node& node, FileUse use) const {
    if (node.failed() || !node.require(node->text.find('\0') == std::string::npos,
                                       "the name of a file, without a NUL")) {
      return {};
    }
    if (!node.require(static_cast<bool>(load_),
                      "a list of rows, as no loader of files was given")) {
      return {};
    }
    Result<std::string> text = load_(node->text, use);
    if (text) return std::move(*text);
    node.report(text.error().what());
    return {};
  }

  /// Counts bytes against `max_bytes` where a short plan can take much memory: in its maps, and in
  /// what each floor copies from the plan.
  bool spend(const Node& node, std::uint64_t bytes) {
    spent_ += bytes;
    if (spent_ > limits_.max_bytes)
      past(node, "bytes of maps and floors", "max_bytes", limits_.max_bytes);
    return !node.failed();
  }

  static JsonValue past(const Node& node, const char* what, const char* limit, auto most) {
    node.report(Error("the plan has more than ", most, " ", what, " (", limit, ")").what());
    return {};
  }

  const Registry& registry_;
  const Loader& load_;
  PlanLimits limits_;
  std::uint64_t spent_ = 0;
  int steps_ = 0;
  int depth_ = 1;
};

Result<JsonValue> checked_plan(const JsonValue& json, const Registry& registry,
                               const PlanOptions& options) {
  Problem problem;
  const Node node(json, problem);
  node.require(json.kind == JsonValue::Kind::object || json.kind == JsonValue::Kind::text,
               "an object, such as {\"generator\": \"bsp\"}");
  JsonValue whole = problem ? JsonValue() : PlanChecker(registry, options).plan(node);
  if (problem) return *problem;
  whole.name.clear();
  return whole;
}

}  // namespace delvekit::detail
// NOLINTEND(misc-no-recursion)
