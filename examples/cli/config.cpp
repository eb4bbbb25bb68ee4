#include "config.hpp"

#include <algorithm>

#include <delvekit/data/registry.hpp>
#include <studio/step.hpp>

namespace cli {
namespace {

using delvekit::JsonValue;

bool is_among(std::string_view name, const std::vector<std::string>& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const std::string& other) { return studio::same_name(name, other); });
}

const delvekit::OptionSpec* member_of_plan(std::string_view name) {
  for (const delvekit::OptionSpec& member : delvekit::Registry::plan_options()) {
    if (studio::same_name(member.info.name, name)) return &member;
  }
  return nullptr;
}

/// Of all generators, with "openings" for "openings.cut".
std::vector<std::string> option_names() {
  std::vector<std::string> names;
  for (const delvekit::StepSpec& step : delvekit::Registry::standard().steps()) {
    if (step.kind() != delvekit::OptionKind::generator) continue;
    for (const delvekit::OptionSpec& option : step.options) {
      names.emplace_back(option.info.name);
      names.emplace_back(option.info.name.substr(0, option.info.name.find('.')));
    }
  }
  return names;
}

void require_one(const Setting& setting) {
  if (setting.values.size() < 2) return;
  throw studio::Refusal(setting.name, " takes one value, but was given '", setting.values[0],
                        "' and '", setting.values[1], "'");
}

}  // namespace

Config::Config(const fs::path& path, const std::vector<std::string>& settings)
    : name_(name_of(path)) {
  const delvekit::Result<JsonValue> json = JsonValue::parse(read_file(path));
  if (!json) throw studio::Refusal(name_, ": ", json.error().what());
  // A step alone is a plan.
  if (json->kind == JsonValue::Kind::text || (*json)["type"]) {
    settings_.emplace_back(*json).name = "generator";
    return;
  }
  if (json->kind != JsonValue::Kind::object) {
    throw studio::Refusal(name_, R"(: it must be an object, such as {"size": "60x40"})");
  }
  std::vector<std::string> known = option_names();
  known.insert(known.end(), settings.begin(), settings.end());
  for (const JsonValue& member : json->items) {
    if (member.name == "$schema" || studio::same_name(member.name, "game")) continue;
    if (!is_among(member.name, known)) {
      throw studio::Refusal(
          name_, ": there is no setting '", member.name, "'; ",
          delvekit::detail::guess_at(member.name, known)
              .value_or("the names are those in --help and in 'delvekit list NAME'"));
    }
    // A list stands for a repeated setting, so a list of one is that one.
    const bool is_list = member.kind == JsonValue::Kind::list;
    if (!member || (is_list && member.items.empty())) continue;
    const bool is_single = is_list && member.items.size() == 1 && member.items[0].is_scalar() &&
                           !studio::same_name(member.name, "floors");
    (is_among(member.name, settings) ? settings_ : options_)
        .emplace_back(is_single ? member.items[0] : member)
        .name = member.name;
  }
}

void Config::collect(const Setting& typed, bool repeats, Arguments& arguments) const {
  const delvekit::OptionSpec* const in_plan = member_of_plan(typed.name);
  std::vector<JsonValue> given;
  for (const std::string& text : typed.values) {
    const bool may_be_json = in_plan != nullptr && in_plan->kind != delvekit::OptionKind::mask;
    given.push_back(may_be_json ? studio::json_of_typed(text) : JsonValue::of_text(text));
  }
  for (const JsonValue& member : settings_) {
    if (!typed.values.empty() || !studio::same_name(member.name, typed.name)) continue;
    if (member.kind == JsonValue::Kind::list && (repeats || in_plan == nullptr)) {
      given.insert(given.end(), member.items.begin(), member.items.end());
    } else {
      given.push_back(member);
    }
  }
  if (given.empty()) return;

  Setting& setting = arguments.settings.emplace_back(Setting{typed.name, {}});
  for (const JsonValue& value : given) {
    // A file's name would end at a NUL.
    if ((in_plan == nullptr && !value.is_scalar()) || value.text.find('\0') != std::string::npos) {
      throw studio::Refusal(name_, ": ", typed.name, " is ",
                            delvekit::detail::excerpt(value.dump()),
                            "; it must be a number, true, false or text without a NUL");
    }
    setting.values.push_back(value.is_scalar() ? value.text : value.dump());
  }
  if (!repeats) require_one(setting);
  if (in_plan != nullptr) {
    arguments.plan.set(in_plan->info.name, repeats ? JsonValue::of_list(given) : given.front());
  }
}

void Config::add_options(Arguments& arguments) const {
  arguments.plan.items.insert(arguments.plan.items.end(), options_.begin(), options_.end());
}

void set_option(const Setting& typed, Arguments& arguments) {
  if (typed.values.empty()) return;
  require_one(typed);
  std::erase_if(arguments.plan.items,
                [&](const JsonValue& it) { return studio::same_name(it.name, typed.name); });
  arguments.plan.set(typed.name, JsonValue::of_text(typed.values.front()));
}

}  // namespace cli
