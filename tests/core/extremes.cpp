// Rectangles and random ranges at the limits of an int.
#include <climits>
#include <iomanip>
#include <locale>
#include <sstream>

#include <delvekit/core/random.hpp>

#include "support/testing.hpp"

TEST_CASE("rectangles are compared exactly, whatever their numbers") {
  constexpr std::array values{INT_MIN, INT_MIN + 1, -7, -1, 0, 1, 5, INT_MAX - 1, INT_MAX};
  const auto holds = [](dk::Rect span, int at) {
    return at >= span.x && std::int64_t{at} - span.x < span.width;
  };
  const auto turned = [](dk::Rect r) { return dk::Rect{r.y, r.x, r.height, r.width}; };
  std::vector<dk::Rect> spans;
  for (const int x : values) {
    for (const int width : values) spans.push_back({x, 0, width, 1});
  }
  int wrong = 0;
  for (const dk::Rect a : spans) {
    for (const dk::Rect b : spans) {
      const dk::Rect both = a.intersection(b);
      wrong += turned(a).intersection(turned(b)) != turned(both);
      wrong += a.overlaps(b) != (holds(a, std::max(a.x, b.x)) && holds(b, std::max(a.x, b.x)));
      wrong += !b.empty() && a.contains(b) != (both == b);
      for (const int x : values) {
        wrong += both.contains(dk::Point{x, 0}) != (holds(a, x) && holds(b, x));
        wrong += turned(both).contains(dk::Point{0, x}) != (holds(a, x) && holds(b, x));
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("point_in stays in a rectangle that reaches past the last int") {
  dk::Rng rng(1);
  for (const dk::Rect area :
       {dk::Rect{INT_MAX, 5, INT_MAX, 1}, dk::Rect{5, INT_MAX - 3, INT_MAX, 9}}) {
    for (int i = 0; i < 100; ++i) REQUIRE(area.contains(rng.point_in(area)));
  }
}

TEST_CASE("between covers every int, and other ranges keep their draws") {
  dk::Rng rng(1);
  unsigned ever_set = 0;
  unsigned always_set = ~0U;
  for (int i = 0; i < 64; ++i) {
    const auto bits = static_cast<unsigned>(rng.between(INT_MIN, INT_MAX));
    ever_set |= bits;
    always_set &= bits;
  }
  CHECK((ever_set == ~0U && always_set == 0));
  dk::Rng twin = rng;
  CHECK(rng.between(INT_MIN, INT_MAX - 1) == INT_MIN + twin.below(std::int64_t{UINT32_MAX}));
}

TEST_CASE("a saved engine loads, however the stream was set") {
  struct Thousands : std::numpunct<char> {
    [[nodiscard]] std::string do_grouping() const override { return "\3"; }
  };
  const dk::Rng saved(7);
  std::stringstream plain;
  plain << saved;
  std::stringstream set;
  set.imbue(std::locale(set.getloc(), new Thousands));
  set << std::hex << std::left << std::setfill('7') << std::setw(120) << saved << '!';
  CHECK(set.str() == plain.str() + '!');
  dk::Rng loaded;
  CHECK((set >> loaded && loaded == saved));
  CHECK(set.fill() == '7');

  std::wstringstream wide;
  wide << std::setfill(L'*') << std::setw(30) << dk::Rng(8);
  CHECK((wide >> loaded && loaded == dk::Rng(8)));
}
