// Strict reading of JSON, with messages that say where a wrong value is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>
#include <studio/level.hpp>

namespace cli {

using Json = nlohmann::ordered_json;
using studio::Refusal;

/// Builds a document as it is parsed. The parser's own builder says nothing of two members with one
/// name, and copies all the members of an object each time that it grows.
class Builder final : public Json::json_sax_t {
 public:
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool key(std::string& name) override {
    names_.push_back(name);
    return true;
  }
  bool end_object() override {
    const auto first = values_.begin() + firsts_.back();
    const auto first_name = names_.end() - (values_.end() - first);
    sorted_.assign(first_name, names_.end());
    std::sort(sorted_.begin(), sorted_.end());
    const auto twin = std::adjacent_find(sorted_.begin(), sorted_.end());
    if (twin != sorted_.end()) throw Refusal(Json(*twin).dump(), " is given twice");

    Json::object_t members;
    members.reserve(sorted_.size());
    auto value = first;
    for (auto name = first_name; name != names_.end(); ++name) {
      members.emplace_back(std::move(*name), std::move(*value++));
    }
    names_.erase(first_name, names_.end());
    return leave(std::move(members));
  }
  bool end_array() override {
    return leave(Json::array_t(std::make_move_iterator(values_.begin() + firsts_.back()),
                               std::make_move_iterator(values_.end())));
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view message = error.what();
    throw Refusal("not valid JSON: ", message.substr(message.find("] ") + 2, 200));
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(value); }
  bool binary(Json::binary_t& value) override { return add(value); }

  /// Once the parser has ended.
  Json take() { return std::move(values_.front()); }

 private:
  bool add(Json value) {
    values_.push_back(std::move(value));
    return true;
  }
  bool enter() {
    if (firsts_.size() == 64) throw Refusal("it is nested more than 64 deep");
    firsts_.push_back(std::ssize(values_));
    return true;
  }
  bool leave(Json whole) {
    values_.erase(values_.begin() + firsts_.back(), values_.end());
    firsts_.pop_back();
    return add(std::move(whole));
  }

  /// What has been read of each object and list that is open, and where each one's values begin.
  std::vector<std::string> names_;
  std::vector<Json> values_;
  std::vector<std::ptrdiff_t> firsts_;
  std::vector<std::string_view> sorted_;
};

inline Json parse(const std::string& text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Refusal("the text is UTF-16; save it as UTF-8");
  }
  Builder builder;
  Json::sax_parse(text, &builder, Json::input_format_t::json, true, true);
  return builder.take();
}

/// A string without its quotes, and 5.0 as 5, since some languages write every number so.
inline std::string as_typed(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  const std::string text = value.dump();
  return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

/// The way from `within` down to a value, such as ".rooms[2].x", if it is there.
// NOLINTNEXTLINE(misc-no-recursion): a document is at most 64 deep
inline std::optional<std::string> way_to(const Json* value, const Json& within) {
  if (value == &within) return "";
  if (within.is_primitive()) return std::nullopt;
  for (const auto& member : within.items()) {
    if (const std::optional<std::string> rest = way_to(value, member.value())) {
      return (within.is_array() ? '[' + member.key() + ']' : '.' + member.key()) + *rest;
    }
  }
  return std::nullopt;
}

/// A value in a document. One that is missing is null. Its place is looked up only for a message.
class Node {
 public:
  /// `name` stands for the document in messages.
  explicit Node(const Json& document, const char* name = "")
      : document_(&document), name_(name), json_(&document) {}

  explicit operator bool() const { return !json_->is_null(); }

  Node operator[](std::string_view name) const {
    static const Json missing;
    require(json_->is_object(), "an object");
    for (const auto& [key, value] : json_->get_ref<const Json::object_t&>()) {
      if (key == name) return holding(value);
    }
    Node absent = holding(missing);
    absent.parent_ = json_;
    absent.member_ = name;
    return absent;
  }

  [[nodiscard]] std::vector<Node> items() const {
    require(json_->is_array() || json_->is_null(), "a list");
    std::vector<Node> all;
    all.reserve(json_->size());
    for (const Json& item : *json_) all.push_back(holding(item));
    return all;
  }

  [[nodiscard]] std::vector<studio::Note> notes() const {
    require(json_->is_object() || json_->is_null(), "an object");
    std::vector<studio::Note> all;
    for (const auto& member : json_->items()) {
      all.push_back({member.key(), as_typed(member.value())});
    }
    return all;
  }

  [[nodiscard]] const std::string& text() const {
    require(json_->is_string(), "a string");
    return json_->get_ref<const std::string&>();
  }

  [[nodiscard]] bool flag() const {
    require(json_->is_boolean(), "true or false");
    return json_->get<bool>();
  }

  [[nodiscard]] int whole(int least, int most) const {
    const double number = json_->is_number() ? json_->get<double>() : 0.5;
    if (number >= least && number <= most && number == static_cast<int>(number)) {
      return static_cast<int>(number);
    }
    refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }

  void require(bool holds, std::string_view wanted) const {
    if (!holds) refuse(wanted);
  }

 private:
  [[nodiscard]] Node holding(const Json& value) const {
    Node node(*document_, name_);
    node.json_ = &value;
    return node;
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    std::string place =
        name_ + way_to(parent_ != nullptr ? parent_ : json_, *document_).value_or("");
    if (parent_ != nullptr) place.append(".").append(member_);
    if (*name_ == 0 && !place.empty()) place.erase(0, 1);
    throw Refusal(place.empty() ? "the document" : place, " is ",
                  *this ? json_->dump(-1, ' ', true).substr(0, 40) : "missing", "; it must be ",
                  wanted);
  }

  const Json* document_;
  const char* name_;
  const Json* json_;
  /// Where a missing value should have been.
  const Json* parent_ = nullptr;
  std::string_view member_;
};

}  // namespace cli
