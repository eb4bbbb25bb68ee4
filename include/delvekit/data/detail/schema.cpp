// The JSON Schema of a plan. It describes the spellings that an editor should offer; the reader
// takes some more.
#include "designs.hpp"
#include "plan_checker.hpp"

// NOLINTBEGIN(misc-no-recursion): no option holds itself
namespace delvekit {
namespace detail {

class SchemaWriter {
 public:
  explicit SchemaWriter(const Registry& registry) : registry_(registry) {}

  JsonValue write() {
    const Options options = Registry::plan_options();
    JsonValue whole = literal(R"({"$schema": "http://json-schema.org/draft-07/schema#",
                                  "title": "A delvekit plan"})");
    JsonValue plan = level(options.first(options.size() - 1));
    JsonValue floors = list_of(any_of({ref("generator"), level(options.back().members)}));
    JsonValue properties = plan["properties"];
    properties.set("floors", any_of({literal(R"({"type": "integer", "minimum": 1})"), floors}))
        .set("description", JsonValue::of_text(options.back().info.help));
    properties.set("$schema", literal(R"({"type": "string"})"));
    properties.set("game", literal(R"({"description": "The game's own data"})"));
    for (const std::string_view name : command_settings) {
      properties.set(name, literal(R"({"description": "A setting of the delvekit command"})"));
    }
    plan.set("properties", properties);
    // A generator alone is a plan too.
    whole.set("if", literal(R"({"required": ["type"]})"));
    whole.set("then", ref("generator"));
    whole.set("else", std::move(plan));
    definitions_.set("generator", steps(OptionKind::generator));
    definitions_.set("pass", steps(OptionKind::pass));
    definitions_.set("topology", steps(OptionKind::topology));
    whole.set("definitions", definitions_);
    return whole;
  }

 private:
  static JsonValue literal(std::string_view json) { return JsonValue::parse(json).value(); }
  static JsonValue with(std::string_view name, JsonValue value) {
    JsonValue object = JsonValue::of_object();
    object.set(name, std::move(value));
    return object;
  }
  static JsonValue any_of(std::vector<JsonValue> all) {
    return with("anyOf", JsonValue::of_list(std::move(all)));
  }
  static JsonValue ref(std::string_view name) {
    return with("$ref", JsonValue::of_text("#/definitions/" + std::string(name)));
  }
  static JsonValue list_of(JsonValue item) {
    JsonValue list = literal(R"({"type": "array"})");
    list.set("items", std::move(item));
    return list;
  }
  static JsonValue one_of_names(const auto& names) {
    JsonValue all = JsonValue::of_list();
    for (const auto& name : names) all.items.push_back(JsonValue::of_text(name));
    return with("enum", std::move(all));
  }
  static JsonValue closed(JsonValue properties) {
    JsonValue object = literal(R"({"type": "object", "additionalProperties": false})");
    object.set("properties", std::move(properties));
    return object;
  }

  /// A plan or a floor may also hold the options of its generator.
  JsonValue level(Options options) {
    JsonValue object = closed(properties_of(options));
    std::string names;
    for (const StepSpec& step : registry_.steps()) {
      if (step.kind() != OptionKind::generator) continue;
      for (const OptionSpec& option : step.options) {
        if (find_option(options, option.info.name) != nullptr) continue;
        const std::string_view group = option.info.name.substr(0, option.info.name.find('.'));
        std::string name;
        for (const char c : dashed(group)) name += c == '-' ? "[-_.]" : std::string(1, c);
        if (group != option.info.name) name += "([-_.].+)?";
        if (names.find('|' + name + '|') == std::string::npos) {
          names += (names.empty() ? "|" : "") + name + '|';
        }
      }
    }
    const std::string pattern = "^(" + names.substr(1, names.size() - 2) + ")$";
    object.set("patternProperties", with(pattern, JsonValue::of_object()));
    return object;
  }

  /// Each type's options apply only if it is that type, so an editor blames the right member.
  JsonValue steps(OptionKind kind) {
    std::vector<std::string> names;
    std::string pattern;
    JsonValue cases = JsonValue::of_list();
    for (const StepSpec& step : registry_.steps()) {
      if (step.kind() != kind) continue;
      std::vector<std::string> spellings{step.type()};
      if (dashed(step.type()) != step.type()) spellings.push_back(dashed(step.type()));
      for (const std::string& name : spellings) {
        names.push_back(name);
        pattern += (pattern.empty() ? "^(" : "|") + name;
      }
      JsonValue properties = properties_of(step.options);
      properties.set("type", with("description", JsonValue::of_text(step.info.summary)));
      JsonValue condition = with("properties", with("type", one_of_names(spellings)));
      condition.set("required", literal(R"(["type"])"));
      cases.items.push_back(with("if", std::move(condition)));
      cases.items.back().set("then", closed(std::move(properties)));
    }
    JsonValue worded = literal(R"({"type": "string"})");
    worded.set("pattern", JsonValue::of_text(pattern + ")[ :]"));
    JsonValue object = literal(R"({"required": ["type"]})");
    object.set("properties", with("type", one_of_names(names)));
    object.set("allOf", std::move(cases));
    JsonValue step = with("if", literal(R"({"type": "object"})"));
    step.set("then", std::move(object));
    step.set("else", any_of({one_of_names(names), std::move(worded)}));
    return step;
  }

  /// "openings.cut" stands both by that name and as "cut" within "openings".
  JsonValue properties_of(Options options) {
    JsonValue properties = JsonValue::of_object();
    JsonValue groups = JsonValue::of_object();
    for (const OptionSpec& option : options) {
      const JsonValue schema = properties.set(option.info.name, of_option(option));
      const std::size_t dot = option.info.name.rfind('.');
      if (dot == std::string_view::npos) continue;
      const std::string_view group = option.info.name.substr(0, dot);
      JsonValue members = groups[group] ? groups[group] : JsonValue::of_object();
      members.set(option.info.name.substr(dot + 1), schema);
      groups.set(group, std::move(members));
    }
    for (const JsonValue& group : groups.items) {
      properties.set(group.name, defined(group.name, closed(group)));
    }
    return properties;
  }

  JsonValue of_option(const OptionSpec& option) {
    JsonValue schema = of_kind(option);
    if (option.is_list) schema = any_of({list_of(schema), schema});
    if (option.is_optional) schema = any_of({schema, literal(R"({"const": "auto"})")});
    // Draft 7 passes over whatever stands beside a reference.
    if (schema["$ref"]) schema = with("allOf", JsonValue::of_list({schema}));
    schema.set("description", JsonValue::of_text(option.info.help));
    if (option.usual) schema.set("default", option.usual);
    return defined(option.info.name, std::move(schema));
  }

  /// What recurs is defined once, under the name of the first option that has it.
  JsonValue defined(std::string_view option, JsonValue schema) {
    if (schema.dump().size() < 160) return schema;
    for (const JsonValue& known : definitions_.items) {
      if (known == schema) return ref(known.name);
    }
    std::string name;
    for (int i = 1; name.empty() || definitions_[name]; ++i) {
      name = std::string(option) + '-' + std::to_string(i);
    }
    return ref(definitions_.set(name, std::move(schema)).name);
  }

  JsonValue of_record(const OptionSpec& option) {
    JsonValue schema = closed(properties_of(option.members));
    if (!option.members.empty()) schema = any_of({schema, of_option(option.members.front())});
    return defined(option.info.name, std::move(schema));
  }

  JsonValue of_kind(const OptionSpec& option) {
    const auto numbers = [](const char* pattern, int count) {
      JsonValue text = literal(R"({"type": "string"})");
      text.set("pattern", JsonValue::of_text(pattern));
      JsonValue list = list_of(literal(R"({"type": "integer"})"));
      list.set("minItems", JsonValue::of_whole(count));
      list.set("maxItems", JsonValue::of_whole(count));
      return any_of({list, text});
    };
    switch (option.kind) {
      case OptionKind::flag:
        return literal(R"({"type": "boolean"})");
      case OptionKind::whole:
      case OptionKind::fraction: {
        JsonValue number = with(
            "type", JsonValue::of_text(option.kind == OptionKind::whole ? "integer" : "number"));
        if (option.info.least != option.info.most) {
          number.set("minimum", JsonValue::of_whole(option.info.least));
        }
        return number;
      }
      case OptionKind::choice:
        return one_of_names(option.info.choices);
      case OptionKind::point:
      case OptionKind::far_point:
        return numbers("^-?[0-9]+, ?-?[0-9]+$", 2);
      case OptionKind::size:
        return any_of({numbers("^[0-9]+([xX][0-9]+)?$", 2), literal(R"({"type": "integer"})")});
      case OptionKind::rect:
        return numbers("^[0-9]+(, ?[0-9]+){3}$", 4);
      case OptionKind::seed:
        return literal(R"({"type": ["integer", "string"], "minimum": 0})");
      case OptionKind::name:
        return literal(R"({"type": "string", "maxLength": 31})");
      case OptionKind::character:
        return literal(R"({"type": "string", "minLength": 1, "maxLength": 1})");
      case OptionKind::text:
        return literal(R"({"type": ["string", "number"]})");
      case OptionKind::map:
      case OptionKind::drawing:
        return literal(R"({"type": ["array", "string"], "items": {"type": "string"}})");
      case OptionKind::mask:
        return any_of({literal(R"({"const": "circle"})"), of_kind({.kind = OptionKind::map})});
      case OptionKind::score: {
        std::vector<std::string> names;
        for (const NamedScore& score : registry_.scores()) names.push_back(score.name);
        return one_of_names(names);
      }
      case OptionKind::generator:
        return ref("generator");
      case OptionKind::pass:
        return ref("pass");
      case OptionKind::topology:
        return ref("topology");
      default:
        return of_record(option);
    }
  }

  const Registry& registry_;
  JsonValue definitions_ = JsonValue::of_object();
};

}  // namespace detail

std::string Registry::schema() const { return detail::SchemaWriter(*this).write().pretty(); }

}  // namespace delvekit
// NOLINTEND(misc-no-recursion)
