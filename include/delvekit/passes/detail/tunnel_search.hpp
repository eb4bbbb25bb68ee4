// Finds the way for a tunnel. The search is best-first over a ring of buckets, and costs what it
// visits, not the whole map. A tile keeps the first way that reaches it, so the result is cheap but
// not always the cheapest.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <delvekit/core/detail/buffer.hpp>
#include <delvekit/core/random.hpp>

#include "dig_map.hpp"

namespace delvekit::detail {

class TunnelSearch {
 public:
  TunnelSearch(DigMap& map, const Digging& how, Arena arena)
      : map_(map), rough_(how.roughness > 0), tidy_(how.tidy), met_(arena) {
    met_.reserve(512);
  }

  /// Lets the next way begin at any of `count` tiles east from `first`.
  void add_sources(Point first, int count) {
    const std::size_t before = met_.size();
    met_.resize(before + static_cast<std::size_t>(count));
    auto tile = static_cast<std::uint32_t>(map_.index_of(first));
    for (Visit *visit = met_.data() + before, *end = met_.end(); visit != end; ++visit) {
      visit->tile = tile++;
    }
  }

  /// Lists, from its end, the solid tiles of a way from the sources to the goal, or without `Aimed`
  /// to any other open tile. False if there is none. It first looks for a way that spares walls and
  /// the border, then for one that spares only the border, and then for any.
  template <bool Aimed>
  bool find(Point goal, Rng& rng, Buffer<Point>& way) {
    const std::size_t sources = met_.size();
    std::uint8_t* const marks = map_.data();
    std::ptrdiff_t end = nowhere;
    for (const unsigned avoided : {DigMap::spared | DigMap::border, DigMap::border, 0U}) {
      end = search<Aimed>(goal, avoided, rng);
      if (end != nowhere) trace(end, Aimed, sources, way);
      for (const Visit visit : met_) marks[visit.tile] &= seen - 1;
      met_.resize(sources);
      if (end != nowhere) break;
    }
    met_.clear();
    return end != nowhere;
  }

 private:
  static constexpr unsigned seen = 32;
  static constexpr unsigned heading_shift = 6;  // the direction in which the search came to a tile
  static constexpr std::ptrdiff_t nowhere = -1;
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// A tile that the search has met, and the next in its bucket.
  struct Visit {
    std::uint32_t tile;
    std::uint32_t next;

    [[nodiscard]] std::ptrdiff_t index() const noexcept {
      return static_cast<std::ptrdiff_t>(tile);
    }
  };

  /// What it costs, beyond the step, to dig a tile that has an open one beside it or not.
  [[nodiscard]] unsigned digging_price(const std::uint8_t* tile, std::ptrdiff_t aside, bool hugs,
                                       std::uint64_t salt) const noexcept {
    const auto place = static_cast<std::uint64_t>(tile - map_.data());
    const unsigned price =
        rough_ ? static_cast<unsigned>(mix_seed(salt, place) >> 62) : (hugs ? 4 : 0);
    if (!tidy_ || (*tile & DigMap::border) != 0) return price;
    return price + (((tile[-2 * aside] | tile[2 * aside]) & DigMap::open) != 0 ? 5 : 1);
  }

  /// Returns the tile at which the way ends. It keeps off the tiles marked `avoided`.
  template <bool Aimed>
  std::ptrdiff_t search(Point target, unsigned avoided, Rng& rng) {
    // Locals, because a byte store could change any member as far as the compiler knows.
    std::uint8_t* const marks = map_.data();
    const std::array<std::ptrdiff_t, 4> steps = map_.steps();
    const std::ptrdiff_t stride = steps[2];
    const std::ptrdiff_t goal = map_.index_of(target);
    const unsigned turn_price = rough_ ? 0 : 1;
    const auto sources = static_cast<std::uint32_t>(met_.size());
    const std::uint64_t salt = rng() | 1;
    std::array<std::uint32_t, 16> buckets{};
    buckets.fill(none);
    for (const Visit source : met_) marks[source.tile] |= seen;
    if (Aimed && met_[0].index() == goal) return goal;

    // Of equally good ways the last queued wins, so the sources take turns at being last.
    std::uint32_t source = rng.below(sources);
    for (std::size_t done = 0, cost = 0; done < met_.size(); ++done) {
      const bool is_source = done < sources;
      std::ptrdiff_t tile = 0;
      if (is_source) {
        // Most lie among other sources, and lead nowhere.
        for (const Visit* const all = met_.data();; ++done) {
          tile = all[source].index();
          source = source + 1 == sources ? 0 : source + 1;
          const std::uint8_t* const here = marks + tile;
          if ((here[-stride] & here[1] & here[stride] & here[-1] & seen) == 0 ||
              done + 1 == sources)
            break;
        }
      } else {
        while (buckets[cost % buckets.size()] == none) ++cost;
        const Visit visit = met_[buckets[cost % buckets.size()]];
        buckets[cost % buckets.size()] = visit.next;
        tile = visit.index();
      }

      const auto is_new = [&](std::ptrdiff_t step) -> unsigned {
        return (marks[tile + step] & (seen | DigMap::forbidden)) == 0 ? 1 : 0;
      };
      unsigned ways = is_new(-stride) | is_new(1) << 1 | is_new(stride) << 2 | is_new(-1) << 3;
      const unsigned here = marks[tile];
      const Point to_go = Aimed ? target - map_.point_of(tile) : Point{};
      for (; ways != 0; ways &= ways - 1) {
        const auto way = static_cast<unsigned>(std::countr_zero(ways));
        const std::ptrdiff_t next = tile + steps[way];
        const unsigned there = marks[next];
        const unsigned along_wall = avoided & (DigMap::not_north_south << (way & 1));
        if (!is_source && (here & along_wall) != 0) continue;
        const bool arrived = Aimed ? next == goal : (there & DigMap::open) != 0;
        unsigned price = 0;
        if (!arrived && (there & DigMap::open) == 0) {
          const std::ptrdiff_t aside = steps[way ^ 1];
          const bool hugs = ((marks[next - aside] | marks[next + aside]) & DigMap::open) != 0;
          const unsigned barred = DigMap::border | (hugs ? DigMap::spared : along_wall);
          if ((there & avoided & barred) != 0) continue;
          price = digging_price(marks + next, aside, hugs, salt);
        }
        marks[next] = static_cast<std::uint8_t>(there | seen | way << heading_shift);
        price += !is_source && way != here >> heading_shift ? turn_price : 0;
        // A step costs 2. Aimed, one towards the goal also takes 2 off what is left to go.
        const Point step = offset(static_cast<Direction>(way));
        price += !Aimed ? 2 : (step.x * to_go.x + step.y * to_go.y > 0 ? 0 : 4);
        std::uint32_t& bucket = buckets[(cost + price) % buckets.size()];
        const auto place = static_cast<std::uint32_t>(met_.size());
        met_.push_back({static_cast<std::uint32_t>(next), bucket});
        bucket = place;
        if (arrived) return next;
      }
    }
    return nowhere;
  }

  void trace(std::ptrdiff_t end, bool aimed, std::size_t sources, Buffer<Point>& way) const {
    const std::uint8_t* const marks = map_.data();
    for (std::ptrdiff_t tile = end;; tile -= map_.steps()[marks[tile] >> heading_shift]) {
      const bool is_open = (marks[tile] & DigMap::open) != 0;
      if (!is_open) way.push_back(map_.point_of(tile));
      if (sources == 1 && tile == met_[0].index()) return;
      if (!aimed && is_open && tile != end) return;
    }
  }

  DigMap& map_;
  bool rough_;
  bool tidy_;
  Buffer<Visit> met_;
};

}  // namespace delvekit::detail
