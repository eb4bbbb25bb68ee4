#include "document.hpp"

#include <climits>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <memory>

#include <expat.h>
#include <nlohmann/json.hpp>

#include "sketch.hpp"

namespace cli {
namespace {

using studio::Refusal;

/// The elements that are open, from the root down.
class Tree {
 public:
  Element& top() { return open_.back(); }
  Element& below_top() { return open_[open_.size() - 2]; }

  Element& enter(std::string_view tag) {
    if (open_.size() > 64) throw Refusal("it is nested more than 64 deep");
    if (++count_ > most_things) throw Refusal("it is past the limit of 2^22 elements");
    return open_.emplace_back(Element{std::string(tag)});
  }
  void leave() {
    below_top().children.push_back(std::move(top()));
    open_.pop_back();
  }
  void drop() { open_.pop_back(); }

  Element take() {
    if (top().children.empty()) throw Refusal("it is not one of Tiled's files");
    return std::move(top().children.front());
  }

 private:
  std::vector<Element> open_{Element{}};
  std::size_t count_ = 0;
};

class JsonBuilder {
 public:
  using Json = nlohmann::json;

  bool start_object(std::size_t /*size*/) {
    tree.enter(places_.back().name);
    return places_.emplace_back(), true;
  }
  bool end_object() { return places_.pop_back(), tree.leave(), true; }
  bool start_array(std::size_t /*size*/) {
    if (++places_.back().lists > 64) throw Refusal("it is nested more than 64 deep");
    return true;
  }
  bool end_array() { return --places_.back().lists, true; }
  bool key(std::string& name) { return places_.back().name = name, true; }

  static bool null() { return true; }
  static bool binary(Json::binary_t& /*value*/) { return true; }
  bool boolean(bool value) { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return add(text); }
  bool string(std::string& value) { return add(value); }

  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const Json::exception& error) {
    const std::string_view message = error.what();
    throw Refusal("not valid JSON: ", message.substr(message.find("] ") + 2, 200));
  }

  Tree tree;

 private:
  bool add(std::string_view value) {
    const Place& place = places_.back();
    const auto [member, is_new] = tree.top().values.try_emplace(place.name);
    if (!is_new && place.lists == 0) throw Refusal(quote(place.name), " is given twice");
    member->second.append(is_new ? "" : ",").append(value);
    return true;
  }

  /// The member that is being read of an open object, and how deep in lists the parser is there.
  struct Place {
    std::string name;
    int lists = 0;
  };
  std::vector<Place> places_{1};
};

class XmlBuilder {
 public:
  Element parse(std::string_view content) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), handler<&XmlBuilder::start>, handler<&XmlBuilder::end>);
    XML_SetCharacterDataHandler(parser_.get(), handler<&XmlBuilder::characters>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), handler<&XmlBuilder::doctype>);
    const auto status =
        XML_Parse(parser_.get(), content.data(), static_cast<int>(content.size()), 1);
    if (error_) std::rethrow_exception(error_);
    if (status == XML_STATUS_OK) return tree_.take();
    throw Refusal("not valid XML: line ", std::to_string(XML_GetCurrentLineNumber(parser_.get())),
                  ": ", XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

 private:
  /// An exception must not pass through the parser, which is C.
  template <auto Handle, class... Given>
  static void handler(void* data, Given... given) {
    auto& self = *static_cast<XmlBuilder*>(data);
    try {
      if (!self.error_) (self.*Handle)(given...);
    } catch (...) {
      self.error_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  // Entities could make a small file a vast one.
  void doctype(const char* /*name*/, const char* /*system*/, const char* /*known_as*/,
               int declares) {
    if (declares != 0) throw Refusal("its DOCTYPE has declarations, which Tiled never writes");
  }

  void start(const char* name, const char** attributes) {
    const std::string_view tag = name;
    const bool is_root = tree_.top().tag.empty();
    // The oldest form of a layer has an element for each tile.
    if (tag == "tile" && (tree_.top().tag == "data" || tree_.top().tag == "chunk")) {
      const bool has_gid = *attributes != nullptr && std::string_view(*attributes) == "gid";
      tree_.top().values["data"].append(has_gid ? attributes[1] : "0") += ',';
      in_old_tile_ = true;
      return;
    }
    Element& element = tree_.enter(tag);
    for (; *attributes != nullptr; attributes += 2) element.values[attributes[0]] = attributes[1];
    if (is_root) element.values["type"] = tag;
  }

  void characters(const char* text, int length) {
    Element& element = tree_.top();
    const std::string_view part(text, static_cast<std::size_t>(length));
    if (element.tag == "data" || element.tag == "chunk") element.values["data"] += part;
    if (element.tag == "property") element.values["lines"] += part;
  }

  void end(const char* name) {
    if (std::exchange(in_old_tile_, false)) return;
    const std::string_view tag = name;
    Element& element = tree_.top();
    Element& parent = tree_.below_top();
    if (tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group") {
      element.values["type"] = tag == "layer" ? "tilelayer" : tag;
      if (parent.tag != "tile") element.tag = "layers";
    } else if (tag == "tileset" || tag == "tile" || tag == "object" || tag == "chunk") {
      if (parent.tag != "template") element.tag += 's';
    } else if (tag == "property") {
      element.tag = "properties";
      element.values.try_emplace("value", element.text("lines"));
    } else if (!parent.tag.empty()) {
      merge(element, parent);
      return tree_.drop();
    }
    tree_.leave();
  }

  /// For the elements that are only members of their parent in JSON.
  static void merge(Element& element, Element& parent) {
    const std::string& tag = element.tag;
    if (tag == "data" || tag == "properties") {
      parent.values.merge(element.values);
      for (Element& child : element.children) parent.children.push_back(std::move(child));
    } else if (tag == "image") {
      parent.values["image"] = element.text("source");
    } else if (tag == "polygon" || tag == "polyline") {
      const std::vector<std::string_view> numbers = split(element.text("points"), ", \n\r\t");
      if (numbers.size() > most_things) throw Refusal("it is past the limit of 2^22 elements");
      for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
        parent.children.push_back(
            {tag, {{"x", std::string(numbers[i])}, {"y", std::string(numbers[i + 1])}}});
      }
    } else {
      parent.values[tag] = "true";
    }
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       XML_ParserFree};
  Tree tree_;
  bool in_old_tile_ = false;
  std::exception_ptr error_;
};

[[noreturn]] void refuse(const Element& element, std::string_view name, std::string_view wanted) {
  throw Refusal(name, " is ", quote(element.text(name)), "; it must be ", wanted);
}

}  // namespace

std::string_view Element::text(std::string_view name) const {
  const auto found = values.find(name);
  return found == values.end() ? std::string_view() : found->second;
}

double Element::number(std::string_view name, double usual) const {
  const std::string digits(trimmed(text(name)));
  if (digits.empty()) return usual;
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (*end == 0 && std::abs(value) < 0x1p32) return value;
  refuse(*this, name, "a number within 2^32");
}

std::int64_t Element::whole(std::string_view name, std::int64_t usual) const {
  const double value = number(name, static_cast<double>(usual));
  if (value != std::floor(value)) refuse(*this, name, "a whole number");
  return static_cast<std::int64_t>(value);
}

bool Element::flag(std::string_view name, bool usual) const {
  const std::string word = lowered(trimmed(text(name)));
  if (word.empty()) return usual;
  if (word == "true" || word == "false") return word == "true";
  if (const auto number = whole_number(word)) return *number != 0;
  refuse(*this, name, "true or false");
}

std::vector<const Element*> Element::all(std::string_view wanted) const {
  std::vector<const Element*> found;
  for (const Element& child : children) {
    if (child.tag == wanted) found.push_back(&child);
  }
  return found;
}

const Element* Element::property(std::string_view name) const {
  for (const Element& child : children) {
    if (child.tag == "properties" && lowered(child.text("name")) == name) return &child;
  }
  return nullptr;
}

int Element::whole_property(std::string_view name, int least, int usual) const {
  const Element* const found = property(name);
  return found == nullptr ? usual : studio::Typed{name, found->text("value")}.whole(least, INT_MAX);
}

std::string_view Element::type() const { return text(text("type").empty() ? "class" : "type"); }

Element parse_document(std::string_view content) {
  if (content.size() > std::size_t{1} << 28) throw Refusal("it is past the limit of 256 MiB");
  if (content.substr(0, content.find_first_of("{[")).find('<') != content.npos) {
    return XmlBuilder().parse(content);
  }
  JsonBuilder builder;
  nlohmann::json::sax_parse(content, &builder, nlohmann::json::input_format_t::json, true, true);
  return builder.tree.take();
}

}  // namespace cli
