#include "session.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <delvekit/query/field_of_view.hpp>

namespace playground {
namespace {

using studio::Coloring;
using studio::Refusal;

constexpr int sight_radius = 40;

/// A plan may ask for far more work than a page should; the page stops where its sliders do.
dk::JsonValue within_sliders(const studio::Step& step) {
  if (!step.is_plain()) throw Refusal("the playground takes only the options that it shows");
  for (const studio::Option& option : step.options()) {
    const bool is_number = option.value.kind == dk::JsonValue::Kind::number;
    if (is_number && *option.value.fraction() > option.info.most) {
      studio::Typed{option.info.name, option.text()}.refuse(option.range() + " in the playground");
    }
  }
  return step.json();
}

void set(Settings& settings, dk::JsonValue& plan, studio::Typed setting) {
  const dk::JsonValue text = dk::JsonValue::of_text(setting.text);
  if (setting.name == "generator") {
    plan.set("generator", within_sliders(studio::Step::generator(setting.text)));
  } else if (setting.name == "pass") {
    std::vector<dk::JsonValue> passes = plan["pass"].items;
    if (passes.size() == most_passes) {
      throw Refusal("the playground takes at most ", std::to_string(most_passes), " passes");
    }
    passes.push_back(within_sliders(studio::Step::pass(setting.text)));
    plan.set("pass", dk::JsonValue::of_list(passes));
  } else if (setting.name == "size") {
    if (std::max(setting.size().width, setting.size().height) > longest_side) {
      setting.refuse("at most " + std::to_string(longest_side) + " a side in the playground");
    }
    plan.set("size", text);
  } else if (setting.name == "seed") {
    settings.seed = setting.seed();
  } else if (setting.name == "mask") {
    if (!studio::same_name(setting.text, "circle")) setting.refuse("circle");
    plan.set("mask", text);
  } else if (setting.name == "endless") {
    plan.set("endless", text);
  } else if (setting.name == "solution") {
    settings.solution = setting.flag();
  } else if (setting.name == "color-by" || setting.name == "palette" || setting.name == "walls") {
    settings.style.set(setting);
  } else {
    throw Refusal("there is no setting '", setting.name, "'");
  }
}

std::optional<dk::Point> open_tile_near_middle(const dk::Grid& grid) {
  std::optional<dk::Point> best;
  int least = grid.width() + grid.height();
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const int away = std::abs(x - grid.width() / 2) + std::abs(y - grid.height() / 2);
      if (away >= least || !dk::is_walkable(grid.get({x, y}))) continue;
      best = dk::Point{x, y};
      least = away;
    }
  }
  return best;
}

}  // namespace

Settings Settings::read(std::string_view lines) {
  Settings settings;
  dk::JsonValue plan =
      dk::JsonValue::parse(R"({"generator": "rooms_and_mazes", "size": "81x49"})").value();
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    set(settings, plan, studio::assignment(line));
  }
  settings.plan = dk::Plan::from_value(plan).value();

  // A colouring that this level cannot have gives way, so that it never blocks another choice.
  Coloring& coloring = settings.style.coloring;
  if ((coloring == Coloring::order && !settings.can_be_watched()) ||
      ((coloring == Coloring::room || coloring == Coloring::role) && settings.plan.corner())) {
    coloring = Coloring::tile;
  }
  return settings;
}

bool Settings::can_be_watched() const {
  return !plan.corner() && std::max(plan.size().width, plan.size().height) <= longest_watched_side;
}

Session::Session() : settings_(Settings::read("")), level_(studio::make(settings_.plan, 0)) {}

void Session::make(Settings settings) {
  studio::Level level =
      settings.plan.corner()
          ? window_of(settings)
          : studio::make(settings.plan, settings.seed, settings.style.coloring == Coloring::order);
  if (settings.solution) {
    if (const auto ends = studio::ends_of(level)) settings.style.path = studio::solve(level, *ends);
  }
  settings_ = std::move(settings);
  level_ = std::move(level);
  replay_.reset();
}

studio::Level Session::window_of(const Settings& settings) {
  const dk::Plan& plan = settings.plan;
  const auto is_same = [&](const char* member) {
    return plan.to_value()[member] == world_.to_value()[member];
  };
  if (!is_same("generator") || !is_same("pass")) world_ = plan;
  const auto [x, y] = *plan.corner();
  return {world_.window(settings.seed, x, y, plan.size()).value()};
}

void Session::seek(int step) {
  if (!settings_.can_be_watched()) {
    throw Refusal("only a bounded level of at most ", std::to_string(longest_watched_side),
                  " a side can be watched");
  }
  if (!replay_) replay_ = studio::watch(settings_.plan, settings_.seed);
  replay_->seek(std::clamp(step, 0, replay_->steps()));
}

dk::Image Session::draw(int scale) const {
  studio::Style style = settings_.style;
  style.scale = scale;
  if (!growing()) return studio::draw(level_, style);

  studio::Level so_far = studio::level_of(*replay_);
  so_far.layout = replay_->layout();
  style.spots = false;
  style.path.clear();
  // The start may still be rock, with nothing at any distance from it.
  if (style.coloring == Coloring::distance) style.coloring = Coloring::order;
  return studio::draw(so_far, style);
}

Probe Session::probe(dk::Point p) const {
  const dk::Grid& grid = growing() ? replay_->grid() : level_.grid;
  Probe probe{grid.get(p)};
  if (growing()) return probe;
  if (const int room = level_.layout ? level_.layout->room_at(p) : dk::no_room;
      room != dk::no_room) {
    probe.role = level_.layout->rooms[static_cast<std::size_t>(room)].role;
  }
  if (!dk::is_walkable(probe.tile)) return probe;

  const dk::Point from = level_.layout ? level_.layout->start : *open_tile_near_middle(grid);
  probe.path = studio::solve(level_, {from, p});
  for (const dk::Point seen : dk::field_of_view(grid, p, sight_radius)) probe.sight.push_back(seen);
  return probe;
}

std::string Session::write(studio::Format format) const {
  studio::Style style = settings_.style;
  if (format == studio::Format::txt) style.path.clear();  // so that from_text can read it
  // A window from the kept world has no notes of how it was made.
  return studio::write(
      settings_.plan.corner() ? studio::make(settings_.plan, settings_.seed) : level_, style,
      format);
}

dk::Image Session::picture() const { return studio::draw(level_, settings_.style); }

}  // namespace playground
