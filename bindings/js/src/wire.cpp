#include "wire.hpp"

#include <cstdio>
#include <cstring>
#include <type_traits>

namespace js {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

void pack(std::string& out, const Plain auto& value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <Plain T, class Allocator>
void pack(std::string& out, const std::vector<T, Allocator>& items) {
  pack(out, items.size());
  for (const T& item : items) pack(out, item);
}

void unpack(const char*& in, Plain auto& value) {
  std::memcpy(&value, in, sizeof value);
  in += sizeof value;
}

template <Plain T, class Allocator>
void unpack(const char*& in, std::vector<T, Allocator>& items) {
  std::size_t count = 0;
  unpack(in, count);
  items.resize(count);
  for (T& item : items) unpack(in, item);
}

}  // namespace

void Wire::put(const studio::Level& level) {
  const auto width = static_cast<std::size_t>(level.grid.width());
  bytes.resize(static_cast<std::size_t>(level.grid.size().area()));
  for (int y = 0; y < level.grid.height(); ++y) {
    std::memcpy(bytes.data() + static_cast<std::size_t>(y) * width, level.grid.tile_memory().row(y),
                width);
  }
  rest.clear();
  pack(rest, level.grid.size());
  pack(rest, level.order);
  pack(rest, level.layout.has_value());
  if (!level.layout) return;
  dk::detail::for_each_member(*level.layout, [&](const char*, const auto& it) { pack(rest, it); });
}

studio::Level Wire::level() const {
  const char* in = rest.data();
  dk::Size size;
  unpack(in, size);
  if (std::cmp_not_equal(bytes.size(), size.area())) {
    throw studio::Refusal("the level no longer has its ", studio::text_of(size), " tiles");
  }
  studio::Level level{dk::Grid(size.width, size.height)};
  const auto width = static_cast<std::size_t>(size.width);
  for (int y = 0; y < size.height; ++y) {
    std::memcpy(level.grid.tile_memory().row(y), bytes.data() + static_cast<std::size_t>(y) * width,
                width);
  }
  unpack(in, level.order);
  bool has_layout = false;
  unpack(in, has_layout);
  if (!has_layout) return level;
  dk::detail::for_each_member(level.layout.emplace(),
                              [&](const char*, auto& it) { unpack(in, it); });
  return level;
}

Json Wire::put(const dk::Image& image) {
  bytes.assign(reinterpret_cast<const char*>(image.pixels.data()),
               image.pixels.size() * sizeof(dk::Color));
  return object(
      {{"width", Json::of_whole(image.size.width)}, {"height", Json::of_whole(image.size.height)}});
}

studio::Typed typed(const Json& request, std::string_view name) {
  return {name, request[name].text};
}

studio::Style style_of(const Json& request) {
  studio::Style style;
  for (const Json& setting : request["look"].items) {
    if (setting.name == "solution") continue;
    style.set(
        {setting.name == "colorBy" ? std::string_view("color-by") : setting.name, setting.text});
  }
  return style;
}

bool wants_solution(const Json& request) {
  return request["look"]["solution"] && typed(request["look"], "solution").flag();
}

Json object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json = Json::of_object();
  for (const auto& [name, value] : members) json.set(name, value);
  return json;
}

Json css(dk::Color color) {
  std::array<char, 8> digits{};
  std::snprintf(digits.data(), digits.size(), "#%02x%02x%02x", color.red, color.green, color.blue);
  return Json::of_text(digits.data());
}

}  // namespace js
