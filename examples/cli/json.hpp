// Strict reading of JSON, with messages that say where a wrong value is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>
#include <studio/level.hpp>

namespace cli {

using Json = nlohmann::ordered_json;
using studio::Refusal;

/// Refuses what the parser would let through: it keeps the last of two members with one name, and
/// says nothing.
class Watchman : public Json::json_sax_t {
 public:
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool key(std::string& name) override {
    names_.push_back(name);
    return true;
  }
  bool end_object() override {
    const auto first = names_.begin() + firsts_.back();
    std::sort(first, names_.end());
    const auto twin = std::adjacent_find(first, names_.end());
    if (twin != names_.end()) throw Refusal(Json(*twin).dump(), " is given twice");
    names_.erase(first, names_.end());
    return end_array();
  }
  bool end_array() override {
    firsts_.pop_back();
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view message = error.what();
    throw Refusal("not valid JSON: ", message.substr(message.find("] ") + 2, 200));
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }

 private:
  bool enter() {
    if (firsts_.size() == 64) throw Refusal("it is nested more than 64 deep");
    firsts_.push_back(std::ssize(names_));
    return true;
  }

  /// The names so far in each object that is open, and where each object's begin.
  std::vector<std::string> names_;
  std::vector<std::ptrdiff_t> firsts_;
};

inline Json parse(const std::string& text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Refusal("the text is UTF-16; save it as UTF-8");
  }
  Watchman watchman;
  Json::sax_parse(text, &watchman, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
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

  Node operator[](const char* name) const {
    static const Json missing;
    require(json_->is_object(), "an object");
    const auto found = json_->find(name);
    if (found != json_->end()) return holding(*found);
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
  const char* member_ = "";
};

}  // namespace cli
