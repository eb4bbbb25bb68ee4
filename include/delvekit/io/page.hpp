// Fitting a picture to a sheet of paper.
#pragma once

#include <cstdint>
#include <string_view>

#include "writer.hpp"

namespace delvekit {

/// A picture that is fitted to a page lies in its middle, as large as margins of 15 mm allow. The
/// page is turned on its side for a picture that is wider than high.
enum class Page : std::uint8_t { none, a4, letter };

namespace detail {

/// A picture and the page round it, in the picture's pixels. With no page the two are one.
struct PageFit {
  PageFit(Page page, std::int64_t picture_width, std::int64_t picture_height) noexcept
      : width(picture_width), height(picture_height) {
    if (page == Page::none) return;
    paper = page == Page::a4 ? Size{2100, 2970} : Size{2159, 2794};
    if (width > height) paper = {paper.height, paper.width};
    const auto width_to_hold = [&](std::int64_t length, int side) {
      constexpr int margins = 300;
      return length * paper.width / (side - margins) + 1;
    };
    width = larger(width_to_hold(width, paper.width), width_to_hold(height, paper.height));
    height = larger(picture_height, (width * paper.height + paper.width / 2) / paper.width);
    left = (width - picture_width) / 2;
    top = (height - picture_height) / 2;
  }

  /// In tenths of a millimetre; empty with no page.
  Size paper;
  /// Of the page.
  std::int64_t width;
  std::int64_t height;
  /// Where the picture lies on it.
  std::int64_t left = 0;
  std::int64_t top = 0;
};

/// Writes the start of an SVG document, in which the picture's top left is (0, 0).
inline void open_svg(Writer& out, const PageFit& fit, std::string_view title) {
  const Decimal width{fit.paper.width / 10.0, 1};
  const Decimal height{fit.paper.height / 10.0, 1};
  out("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"");
  if (fit.paper == Size{}) {
    out(fit.width, "\" height=\"", fit.height);
  } else {
    out(width, "mm\" height=\"", height, "mm");
  }
  out("\" viewBox=\"", -fit.left, " ", -fit.top, " ", fit.width, " ", fit.height, "\">\n");
  if (!title.empty()) out("<title>", XmlText{title}, "</title>\n");
  // A browser would print it at its size, and add margins. `:root` spares a page that inlines it.
  out("<style>@media print{svg:root{width:100%;height:100%}}");
  if (fit.paper != Size{}) {
    out("@page{margin:0;size:", width, "mm ", height, "mm}");
  }
  out("</style>\n");
}

}  // namespace detail

}  // namespace delvekit
