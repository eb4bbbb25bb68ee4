// Runs the delvekit command as a user does: from a shell, in an empty folder.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include "support/testing.hpp"

namespace test {

namespace fs = std::filesystem;

class Shell {
 public:
  struct Run {
    bool ok = false;
    std::string out;
    std::string err;
  };

  Shell() {
    std::string pattern = (fs::temp_directory_path() / "delvekit-test-XXXXXX").string();
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    folder_ = fs::path(pattern) / "work";
    fs::create_directory(folder_);
  }
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell() { fs::remove_all(folder_.parent_path()); }

  [[nodiscard]] Run run(const std::string& line) const {
    const std::string all = "cd '" + folder_.string() +
                            "' && PATH='" COMMAND_FOLDER "':$PATH && (" + line +
                            ") </dev/null >../out 2>../err";
    const bool ok = std::system(all.c_str()) == 0;
    // Whether there are reports of progress depends on the machine's speed.
    std::ifstream errors(path("../err"));
    std::string kept;
    for (std::string error; std::getline(errors, error);) {
      if (!error.ends_with(" s")) kept += error + '\n';
    }
    return {ok, read("../out"), kept};
  }

  /// The output of a line that must succeed.
  std::string operator()(const std::string& line) const {
    const Run result = run(line);
    INFO(line << "\n" << result.err);
    REQUIRE(result.ok);
    return result.out;
  }

  /// A line that must fail with one line on standard error, which mentions `cause`.
  void refuses(const std::string& line, const std::string& cause) const {
    const Run result = run(line);
    INFO(line << "\n" << result.err);
    CHECK_FALSE(result.ok);
    CHECK(result.out.empty());
    CHECK(result.err.starts_with("delvekit: "));
    CHECK(std::count(result.err.begin(), result.err.end(), '\n') == 1);
    CHECK(mentions(result.err, cause));
  }

  /// The text map that `convert` makes of this file, with '/' between its rows.
  [[nodiscard]] std::string rows(const std::string& content, const std::string& settings = "",
                                 const std::string& name = "map") const {
    write(name, content);
    std::string text = (*this)("delvekit convert " + name + ' ' + settings);
    std::replace(text.begin(), text.end(), '\n', '/');
    return text.substr(0, text.size() - 1);
  }

  /// A file that `convert` must refuse.
  void refuses_map(const std::string& content, const std::string& cause,
                   const std::string& settings = "", const std::string& name = "map") const {
    write(name, content);
    refuses("delvekit convert " + name + ' ' + settings, cause);
  }

  /// Skips the test unless this program is installed.
  void needs(const std::string& program) const {
    if (!run("command -v " + program).ok) SKIP(program << " is not installed");
  }

  [[nodiscard]] fs::path path(const std::string& name) const { return folder_ / name; }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ifstream file(path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  [[nodiscard]] nlohmann::json json(const std::string& name) const {
    return nlohmann::json::parse(read(name));
  }

  void write(const std::string& name, const std::string& content) const {
    std::ofstream(path(name), std::ios::binary) << content;
  }

 private:
  fs::path folder_;
};

}  // namespace test
