#include "read.hpp"

#include "json.hpp"

namespace cli {
namespace {

/// Puts the file's name before any error in its content.
template <class Read>
auto reading(const fs::path& path, Read read) {
  const std::string text = read_file(path);
  try {
    return read(text);
  } catch (const std::exception& error) {
    throw Refusal(name_of(path), ": ", error.what());
  }
}

}  // namespace

std::vector<Setting> read_config(const fs::path& path) {
  return reading(path, [](const std::string& text) {
    const Json json = parse(text);
    Node(json).require(json.is_object(), "an object, such as {\"size\": \"60x40\"}");
    std::vector<Setting> settings;
    for (const auto& member : json.items()) {
      Setting& setting = settings.emplace_back(Setting{member.key(), {}});
      const Json& given = member.value();
      for (const Json& value : given.is_array() || given.is_null() ? given : Json::array({given})) {
        const Node node(value, member.key().c_str());
        node.require(value.is_primitive() && !value.is_null(), "text, a number, true or false");
        setting.values.push_back(as_typed(value));
        // A file's name would end there.
        node.require(setting.values.back().find('\0') == std::string::npos, "text without a NUL");
      }
    }
    return settings;
  });
}

}  // namespace cli
