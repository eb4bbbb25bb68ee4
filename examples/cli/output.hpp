// Where a level goes: to files in the formats that their extensions name, or to the terminal.
#pragma once

#include <optional>
#include <vector>

#include <studio/style.hpp>

#include "arguments.hpp"

namespace cli {

studio::Style style_of(const Arguments& arguments);

/// The style, with the level's solution as its path if --solution asks for that.
studio::Style with_solution(studio::Style style, const Arguments& arguments,
                            const studio::Level& level);

/// It checks its settings when it is made, so that a mistake in them costs no work.
class Output {
 public:
  enum class Kind { terminal, png, text };
  struct Target {
    fs::path path;
    Kind kind = Kind::terminal;
    studio::Format format = studio::Format::txt;

    [[nodiscard]] bool is_tiled() const {
      return format == studio::Format::tmx || format == studio::Format::tmj;
    }
  };

  /// The files that the arguments name, or else the terminal.
  static std::vector<Target> targets_of(const Arguments& arguments);

  explicit Output(const Arguments& arguments);

  /// All of the files, or none.
  void write(const studio::Level& level, const studio::Style& style) const;

  /// For `write_files`, where several levels are to be written together.
  void add_files(const studio::Level& level, const studio::Style& style,
                 std::vector<Written>& files) const;

  /// What one of the files would hold for this level, in the usual style.
  [[nodiscard]] std::string replacement_of(const fs::path& file, const studio::Level& level) const;

  /// Whether anything goes to standard output.
  [[nodiscard]] bool prints() const;

 private:
  static Target target_of(const fs::path& path, std::optional<studio::Typed> format);
  void read_tileset(const Arguments& arguments);
  [[nodiscard]] std::string content_of(const Target& target, const studio::Level& level,
                                       studio::Style style, std::vector<Written>& images) const;
  /// The tileset, with its path from the map. Those of our images that are missing join `images`.
  [[nodiscard]] delvekit::Tileset tileset_for(const fs::path& map, const studio::Level& level,
                                              const delvekit::NamedPalette& palette,
                                              std::vector<Written>& images) const;

  std::vector<Target> targets_;
  /// Empty unless the user has their own.
  fs::path tileset_file_;
  delvekit::Tileset tileset_;
  bool text_has_spots_ = false;
};

}  // namespace cli
