// Checks a plan against the descriptions of its steps, and gives it in its one spelling.
#pragma once

#include <span>

#include <delvekit/data/registry.hpp>

#include "node.hpp"
#include "spelling.hpp"

namespace delvekit::detail {

using Options = std::span<const OptionSpec>;

inline const OptionSpec* find_option(Options options, std::string_view name) {
  const std::string plain = plain_name(name);
  for (const OptionSpec& option : options) {
    if (plain_name(option.info.name) == plain) return &option;
  }
  return nullptr;
}

/// The plan with each name and value as `Plan::to_json` writes it, so that what builds it need
/// check nothing. Files are loaded here, and all limits but the one on work are kept.
Result<JsonValue> checked_plan(const JsonValue& json, const Registry& registry,
                               const PlanOptions& options);

/// About how often generators and passes run over the tiles for these checked options, at most.
double runs_of(const JsonValue& object, Options options, const Registry& registry);

/// Whether a checked generator, or one inside it, has a mask or a patch.
bool has_mask(const JsonValue& generator);

/// Whether a checked generator, or the one that it runs, takes a number of "locks".
bool has_own_locks(const JsonValue& generator, const Registry& registry);

/// Whether a checked generator, or the one that it runs, lays out a graph that may not be added to.
bool is_designed(const JsonValue& generator);

/// A checked step, which is only its name if it has no options.
inline JsonValue as_object(const JsonValue& step) {
  if (!step.is_scalar()) return step;
  JsonValue whole = JsonValue::of_object();
  whole.set("type", step);
  return whole;
}

inline JsonValue json_of(Size size) {
  return JsonValue::of_text(std::to_string(size.width) + 'x' + std::to_string(size.height));
}

template <std::size_t Count>
JsonValue json_of(const std::array<int, Count>& numbers) {
  JsonValue list = JsonValue::of_list();
  for (const int number : numbers) list.items.push_back(JsonValue::of_whole(number));
  return list;
}

/// A number, a name or a point that needs no registry and no file. Null if the node holds none.
JsonValue checked_scalar(const OptionSpec& option, const Node& node);

/// Where the node's text is among the names, or else 0 and an error with the nearest.
std::size_t choose(const Node& node, const std::vector<std::string>& names);

}  // namespace delvekit::detail
