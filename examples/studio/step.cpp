#include "step.hpp"

#include <algorithm>
#include <utility>

#include <delvekit/data/registry.hpp>

#include "making.hpp"

namespace studio {
namespace {

dk::Plan plan_with(std::string_view member, std::string_view text) {
  dk::JsonValue plan = dk::JsonValue::of_object();
  plan.set(member, json_of_typed(text));
  return dk::Plan::from_value(plan, {.limits = no_limits}).value();
}

std::string literal_of(const Option& option) {
  if (option.kind == dk::OptionKind::choice) {
    return "dk::" + std::string(option.info.enum_name) + "::" + option.value.text;
  }
  if (option.text() == "auto") return "std::nullopt";
  return option.kind == dk::OptionKind::point ? "dk::Point{" + option.text() + "}" : option.text();
}

}  // namespace

bool Option::is_plain() const { return !is_list && kind <= dk::OptionKind::point; }

std::string Option::text() const {
  const dk::JsonValue& now = value ? value : usual;
  if (!now) return is_optional ? "auto" : "";
  if (!is_plain()) return now.is_scalar() ? now.text : now.dump();
  if (!now.is_scalar()) return now.items[0].text + ',' + now.items[1].text;
  return kind == dk::OptionKind::choice ? dashed(now.text) : now.text;
}

std::string Option::typed_range() const {
  std::string words = range();
  std::replace(words.begin(), words.end(), '_', '-');
  return words;
}

Step::Step(const dk::JsonValue& json) : json_(json) {
  const dk::StepSpec& spec =
      *dk::Registry::standard().find((json.is_scalar() ? json : json["type"]).text);
  info_ = spec.info;
  for (const dk::OptionSpec& option : spec.options) {
    options_.push_back({option, json[option.info.name]});
  }
}

Step Step::generator(std::string_view text) {
  return Step(plan_with("generator", text).to_value()["generator"]);
}

Step Step::pass(std::string_view text) {
  return Step(plan_with("pass", text).to_value()["pass"].items.front());
}

bool Step::is_plain() const {
  return info_.family != dk::Family::design &&
         std::all_of(options_.begin(), options_.end(),
                     [](const Option& option) { return !option.value || option.is_plain(); });
}

std::string Step::text() const {
  if (!is_plain() && !json_.is_scalar()) return json_.dump();
  std::string text = dashed(info_.name);
  for (const Option& option : options_) {
    if (option.value) text += ' ' + dashed(option.info.name) + '=' + option.text();
  }
  return text;
}

std::string Step::cpp() const {
  std::string code = "dk::" + std::string(info_.name) + '{';
  std::string_view group;  // "openings." within the braces of openings.cut
  for (const Option& option : options_) {
    if (!option.value) continue;
    const std::string_view name = option.info.name;
    const std::string_view own_group = name.substr(0, name.find('.') + 1);
    if (own_group != group && !group.empty()) code += '}';
    if (code.back() != '{') code += ", ";
    if (std::exchange(group, own_group) != own_group && !group.empty()) {
      code += '.' + std::string(group.substr(0, group.size() - 1)) + " = {";
    }
    code += '.' + std::string(name.substr(group.size())) + " = " + literal_of(option);
  }
  return code + (group.empty() ? "}" : "}}");
}

std::vector<Step> steps_of(dk::Family family) {
  std::vector<Step> all;
  for (const dk::StepSpec& step : dk::Registry::standard().steps()) {
    if (step.info.family == family) all.emplace_back(dk::JsonValue::of_text(step.type()));
  }
  return all;
}

std::vector<Step> generators() {
  std::vector<Step> all = steps_of(dk::Family::maze);
  for (Step& dungeon : steps_of(dk::Family::dungeon)) all.push_back(std::move(dungeon));
  return all;
}

dk::JsonValue json_of_typed(std::string_view text) {
  return text.starts_with('{') ? dk::JsonValue::parse(text).value() : dk::JsonValue::of_text(text);
}

}  // namespace studio
