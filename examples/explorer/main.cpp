// The explorer: a small terminal game on delvekit's public API. This file reads its command line.
#include <cctype>
#include <charconv>
#include <cstdio>
#include <random>
#include <stdexcept>

#include "controls.hpp"

namespace explorer {
namespace {

constexpr const char* usage = R"(Usage: explorer [OPTION]...
Find the treasure and leave by the entrance. In the game, ? lists the keys.

  --generator NAME  Delve by default
  --seed NUMBER     random by default
  --floors NUMBER   3 by default
  --size WxH        of each floor; 71x41 by default
  --endless         walk a world without an edge, in place of floors

Generators:
)";

/// "RoomPacker" and "room-packer" are one name.
std::string folded(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (c == '-' || c == '_') continue;
    letters += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return letters;
}

Generator generator_named(const std::string& name) {
  for (const Generator& generator : generators()) {
    if (folded(generator.name) == folded(name)) return generator;
  }
  throw std::invalid_argument("no generator is named \"" + name + "\"");
}

template <class Number>
Number number(const std::string& what, const std::string& text, Number least, Number most) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && *end == '\0' && value >= least && value <= most) return value;
  throw std::invalid_argument(what + " is \"" + text + "\"; it must be a whole number from " +
                              std::to_string(least) + " to " + std::to_string(most));
}

dk::Size size_from(const std::string& text) {
  const std::size_t x = text.find('x');
  if (x == std::string::npos) throw std::invalid_argument("--size must be like 71x41");
  return {number("the width", text.substr(0, x), 15, 500),
          number("the height", text.substr(x + 1), 15, 500)};
}

/// Nothing if the player asked for help.
std::optional<Settings> settings_from(const std::vector<std::string>& words) {
  Settings settings{.generator = generator_named("Delve"),
                    .seed = std::random_device()() % 100'000};
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string& option = *word;
    const auto value = [&] {
      if (++word == words.end()) throw std::invalid_argument(option + " needs a value");
      return *word;
    };
    if (option == "--help" || option == "-h") return std::nullopt;
    if (option == "--generator") {
      settings.generator = generator_named(value());
    } else if (option == "--seed") {
      settings.seed = number<std::uint64_t>(option, value(), 0, UINT64_MAX);
    } else if (option == "--floors") {
      settings.floors = number(option, value(), 1, 99);
    } else if (option == "--size") {
      settings.size = size_from(value());
    } else if (option == "--endless") {
      settings.endless = true;
    } else {
      throw std::invalid_argument("\"" + option + "\" is not an option");
    }
  }
  return settings;
}

void print_help() {
  std::fputs(usage, stdout);
  for (const Generator& generator : generators()) {
    std::printf("  %s\n", std::string(generator.name).c_str());
  }
}

void print_ending(const Game& game) {
  const Score& score = game.score();
  const char* ending = "You give up.";
  if (game.level().has(Thing::entrance, game.player())) {
    ending = score.treasure ? "You escape with the treasure!" : "You leave without the treasure.";
  }
  std::printf("%s\n%d copper, %d silver, %d gold, %d steps (%s, seed %s)\n", ending, score.coins[0],
              score.coins[1], score.coins[2], score.steps,
              std::string(game.settings().generator.name).c_str(),
              std::to_string(game.settings().seed).c_str());
}

void run(const Settings& settings) {
  Game game(settings);
  {
    Terminal terminal;
    play(terminal, game);
  }
  print_ending(game);
}

}  // namespace
}  // namespace explorer

int main(int argc, char** argv) {
  try {
    const auto settings = explorer::settings_from({argv + 1, argv + argc});
    settings ? explorer::run(*settings) : explorer::print_help();
    return 0;
  } catch (const std::invalid_argument& mistake) {
    std::fprintf(stderr, "explorer: %s; see explorer --help\n", mistake.what());
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "explorer: %s\n", error.what());
    return 1;
  }
}
