#include "session.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <variant>

#include <delvekit/query/field_of_view.hpp>

namespace playground {
namespace {

using studio::Coloring;
using studio::Refusal;

constexpr int sight_radius = 40;

/// The library takes any amount of work that it is asked for; the page stops where its sliders do.
studio::Step within_sliders(studio::Step step) {
  for (const studio::Option& option : step.options()) {
    if (option.value == option.usual) continue;
    double number = 0;
    if (const auto* whole = std::get_if<int>(&option.value)) number = *whole;
    if (const auto* fraction = std::get_if<double>(&option.value)) number = *fraction;
    if (const auto* maybe = std::get_if<std::optional<int>>(&option.value)) {
      number = maybe->value_or(0);
    }
    if (number > option.info.most) {
      studio::Typed{option.info.name, option.text()}.refuse(option.range() + " in the playground");
    }
  }
  return step;
}

void set(Settings& settings, studio::Typed setting) {
  studio::Plan& plan = settings.plan;
  if (setting.name == "generator") {
    plan.generator = within_sliders(studio::Step::generator(setting.text));
  } else if (setting.name == "pass") {
    if (plan.passes.size() == most_passes) {
      throw Refusal("the playground takes at most ", std::to_string(most_passes), " passes");
    }
    plan.passes.push_back(within_sliders(studio::Step::pass(setting.text)));
  } else if (setting.name == "size") {
    plan.size = setting.size();
    if (std::max(plan.size.width, plan.size.height) > longest_side) {
      setting.refuse("at most " + std::to_string(longest_side) + " a side in the playground");
    }
  } else if (setting.name == "seed") {
    plan.seed = setting.seed();
  } else if (setting.name == "mask") {
    if (setting.text != "circle") setting.refuse("circle");
    plan.shape.emplace();
  } else if (setting.name == "endless") {
    plan.window = setting.far_point();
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
  Settings settings{{.generator = studio::Step::generator("rooms-and-mazes"), .size = {81, 49}}};
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    set(settings, studio::assignment(line));
  }
  studio::validate(settings.plan);

  // A colouring that this level cannot have gives way, so that it never blocks another choice.
  Coloring& coloring = settings.style.coloring;
  if ((coloring == Coloring::order && !settings.can_be_watched()) ||
      ((coloring == Coloring::room || coloring == Coloring::role) && settings.plan.window)) {
    coloring = Coloring::tile;
  }
  return settings;
}

bool Settings::can_be_watched() const {
  return !plan.window && std::max(plan.size.width, plan.size.height) <= longest_watched_side;
}

Session::Session() : settings_(Settings::read("")), level_(studio::make(settings_.plan)) {}

void Session::make(Settings settings) {
  const studio::Plan& plan = settings.plan;
  studio::Level level = plan.window
                            ? window_of(plan)
                            : studio::make(plan, settings.style.coloring == Coloring::order);
  if (settings.solution) {
    if (const auto ends = studio::ends_of(level)) settings.style.path = studio::solve(level, *ends);
  }
  settings_ = std::move(settings);
  level_ = std::move(level);
  replay_.reset();
}

studio::Level Session::window_of(const studio::Plan& plan) {
  studio::Plan at_origin = plan;
  at_origin.window = {0, 0};
  if (std::string code = studio::cpp_of(at_origin); code != world_code_) {
    world_ = studio::World(plan);
    world_code_ = std::move(code);
  }
  return world_->window((*plan.window)[0], (*plan.window)[1], plan.size);
}

void Session::seek(int step) {
  if (!settings_.can_be_watched()) {
    throw Refusal("only a bounded level of at most ", std::to_string(longest_watched_side),
                  " a side can be watched");
  }
  if (!replay_) replay_ = studio::watch(settings_.plan);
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
  return studio::write(settings_.plan.window ? studio::make(settings_.plan) : level_, style,
                       format);
}

dk::Image Session::picture() const { return studio::draw(level_, settings_.style); }

}  // namespace playground
