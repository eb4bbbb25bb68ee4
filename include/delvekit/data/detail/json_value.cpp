// The one file that includes nlohmann/json.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <locale>
#include <sstream>

#include <delvekit/data/json_value.hpp>
#include <delvekit/io/writer.hpp>

#if __has_include(<nlohmann/json.hpp>)
#include <nlohmann/json.hpp>
#else
#error "delvekit::data needs nlohmann/json (Debian: nlohmann-json3-dev); see docs/installing.md"
#endif

// NOLINTBEGIN(misc-no-recursion): a document is at most `JsonValue::deepest` deep
namespace delvekit {
namespace detail {

/// Builds a document as it is parsed. The parser's own builder reports errors by exceptions, has no
/// limits, and says nothing of two members with one name.
class JsonBuilder {
 public:
  explicit JsonBuilder(std::size_t max_values) : max_values_(max_values) {}

  bool start_object(std::size_t /*size*/) { return enter(JsonValue::of_object()); }
  bool start_array(std::size_t /*size*/) { return enter(JsonValue::of_list()); }
  bool key(std::string& name) {
    name_ = name;
    return true;
  }
  bool end_object() {
    const std::vector<JsonValue>& members = leave();
    names_.clear();
    for (const JsonValue& member : members) names_.emplace_back(member.name);
    std::sort(names_.begin(), names_.end());
    const auto twin = std::adjacent_find(names_.begin(), names_.end());
    return twin == names_.end() ||
           refuse(Error(JsonValue::of_text(twin->substr(0, 40)).dump(), " is given twice"));
  }
  bool end_array() {
    leave();
    return true;
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(JsonValue::of_flag(value)); }
  bool number_integer(std::int64_t value) { return add(JsonValue::of_whole(value)); }
  bool number_unsigned(std::uint64_t value) {
    return add({JsonValue::Kind::number, std::to_string(value)});
  }
  bool number_float(double value, const std::string& /*text*/) {
    return add(JsonValue::of_fraction(value));
  }
  bool string(std::string& value) { return add(JsonValue::of_text(value)); }
  bool binary(nlohmann::json::binary_t& /*value*/) { return add({}); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    return refuse(Error("not valid JSON: ", message.substr(message.find("] ") + 2)));
  }

  /// Once the parser has ended.
  Result<JsonValue> take() {
    if (problem_) return *problem_;
    return std::move(values_.front());
  }

 private:
  bool refuse(const Error& error) {
    problem_ = error;
    return false;
  }
  bool add(JsonValue value) {
    if (count_++ == max_values_) return refuse(Error("it has more than ", max_values_, " values"));
    value.name = std::exchange(name_, {});
    values_.push_back(std::move(value));
    return true;
  }
  bool enter(JsonValue empty) {
    if (open_.size() == JsonValue::deepest) {
      return refuse(Error("it is nested more than ", JsonValue::deepest, " deep"));
    }
    open_.push_back(std::ssize(values_));
    return add(std::move(empty));
  }
  const std::vector<JsonValue>& leave() {
    const auto whole = values_.begin() + open_.back();
    open_.pop_back();
    whole->items.assign(std::make_move_iterator(whole + 1), std::make_move_iterator(values_.end()));
    values_.erase(whole + 1, values_.end());
    return values_.back().items;
  }

  /// Each list and object that is open, followed by what has been read of it.
  std::vector<JsonValue> values_;
  std::vector<std::ptrdiff_t> open_;
  std::string name_;
  std::vector<std::string_view> names_;
  std::size_t count_ = 0;
  std::size_t max_values_;
  Problem problem_;
};

/// With no indent, on one line.
inline void write_value(Writer& out, const JsonValue& value, std::optional<std::string> indent) {
  using Kind = JsonValue::Kind;
  if (value.kind < Kind::list) {
    value.kind == Kind::text ? out(JsonText{value.text}) : out(value ? value.text : "null");
    return;
  }
  if (indent) {
    const bool is_map = value.kind == Kind::list && value.items.size() > 2 &&
                        std::all_of(value.items.begin(), value.items.end(), [&](const auto& row) {
                          return row.kind == Kind::text && row.text.find('#') != std::string::npos;
                        });
    if (!is_map && indent->size() + value.name.size() + value.dump().size() < 95) indent.reset();
  }
  const bool is_object = value.kind == Kind::object;
  const std::optional<std::string> inner = indent ? *indent + "  " : indent;
  out(is_object ? "{" : "[");
  for (const JsonValue& item : value.items) {
    if (&item != value.items.data()) out(indent ? "," : ", ");
    if (indent) out("\n", *inner);
    if (is_object) out(JsonText{item.name}, ": ");
    write_value(out, item, inner);
  }
  if (indent) out("\n", *indent);
  out(is_object ? "}" : "]");
}

}  // namespace detail

Result<JsonValue> JsonValue::parse(std::string_view json, std::size_t max_values) {
  if (json.starts_with("\xFF\xFE") || json.starts_with("\xFE\xFF")) {
    return Error("the text is UTF-16; save it as UTF-8");
  }
  detail::JsonBuilder builder(max_values);
  nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &builder,
                            nlohmann::json::input_format_t::json, true, true);
  return builder.take();
}

JsonValue JsonValue::of_fraction(double fraction) {
  std::string digits = nlohmann::json(fraction).dump();
  if (digits.ends_with(".0")) digits.resize(digits.size() - 2);
  return {Kind::number, digits};
}

std::optional<double> JsonValue::fraction() const {
  // Not from_chars, which libc++ has only for whole numbers, nor strtod, which goes by the locale.
  std::istringstream digits(text);
  digits.exceptions(std::ios::badbit);  // or a lack of memory would read as no number
  digits.imbue(std::locale::classic());
  double number = 0;
  char rest = 0;
  if (!(digits >> number) || digits >> rest || !std::isfinite(number)) return std::nullopt;
  return number;
}

const JsonValue& JsonValue::operator[](std::string_view member) const noexcept {
  static const JsonValue missing;
  if (kind != Kind::object) return missing;
  for (const JsonValue& item : items) {
    if (item.name == member) return item;
  }
  return missing;
}

JsonValue& JsonValue::set(std::string_view member, JsonValue value) {
  value.name = member;
  for (JsonValue& item : items) {
    if (item.name == value.name) return item = std::move(value);
  }
  return items.emplace_back(std::move(value));
}

std::string JsonValue::dump() const {
  detail::Writer out;
  detail::write_value(out, *this, std::nullopt);
  return out.take();
}

std::string JsonValue::pretty() const {
  detail::Writer out;
  detail::write_value(out, *this, "");
  return out("\n").take();
}

bool JsonValue::operator==(const JsonValue& other) const noexcept {
  return kind == other.kind && text == other.text &&
         std::equal(items.begin(), items.end(), other.items.begin(), other.items.end(),
                    [&](const JsonValue& a, const JsonValue& b) {
                      return (kind == Kind::list || a.name == b.name) && a == b;
                    });
}

}  // namespace delvekit
// NOLINTEND(misc-no-recursion)
