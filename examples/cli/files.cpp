#include "files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>

#include <studio/values.hpp>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cli {
namespace {

using studio::Refusal;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

constexpr int most_links = 40;

/// An open file, named by its number as in /dev/fd/3.
struct Descriptor {
  int number = 0;
  /// False for one of another process, as in /proc/1234/fd/3.
  bool is_ours = true;
};

/// Follows links one at a time, since fs::canonical would go past a descriptor to its file.
std::optional<Descriptor> descriptor_of(fs::path path) {
  std::error_code error;
  for (int links = 0; links <= most_links; ++links) {
    const fs::path folder = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", error);
    if (error) break;
    const std::string name = path.filename().string();
    int number = -1;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number >= 0 && name == std::to_string(number)) {
      for (const char* ours : {"/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"}) {
        if (folder == fs::canonical(ours, error)) return Descriptor{number, true};
      }
      if (folder.string().starts_with("/proc/") && folder.filename() == "fd") {
        return Descriptor{number, false};
      }
    }
    path = folder / fs::read_symlink(folder / name, error);
    if (error) break;
  }
  return std::nullopt;
}

/// Null on failure, with the cause in errno.
File open(const fs::path& path, const char* mode) {
#ifndef _WIN32
  // Opening a descriptor by its name would lose its position, and empty its file if for writing.
  if (const std::optional<Descriptor> descriptor = descriptor_of(path)) {
    if (!descriptor->is_ours) return File(std::fopen(path.c_str(), *mode == 'w' ? "ab" : mode));
    const int copy = dup(descriptor->number);
    if (copy < 0) return nullptr;
    File file(fdopen(copy, mode));
    if (!file) {
      close(copy);
      errno = EBADF;  // it is open only the other way
    }
    return file;
  }
#endif
  return File(std::fopen(path.string().c_str(), mode));
}

[[noreturn]] void refuse(std::string_view verb, const std::string& name) {
  throw Refusal("cannot ", verb, " ", name, ": ", std::strerror(errno));
}

void put(std::FILE* file, std::string_view content, const std::string& name) {
  if (file == nullptr || std::fwrite(content.data(), 1, content.size(), file) != content.size() ||
      std::fflush(file) != 0) {
    refuse("write", name);
  }
}

/// Windows would change line ends, and stop reading at a Ctrl-Z.
std::FILE* binary(std::FILE* stream) {
#ifdef _WIN32
  _setmode(_fileno(stream), _O_BINARY);
#endif
  return stream;
}

/// The file that a path names or would name, through any links, even one that dangles.
fs::path target_of(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  for (int links = 0; fs::is_symlink(target, error); ++links) {
    if (links == most_links) throw Refusal("cannot write ", path.string(), ": its links go round");
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  const fs::path plain = fs::weakly_canonical(target, error);
  return error ? target : plain;
}

volatile std::sig_atomic_t held_signal = 0;

/// While it lasts, a signal to end the program waits, so that drafts can be removed first.
class SignalHold {
 public:
  SignalHold() {
    for (auto& [number, handler] : before_) {
      handler = std::signal(number, [](int caught) { held_signal = caught; });
      if (handler == SIG_IGN) std::signal(number, SIG_IGN);
    }
  }
  SignalHold(const SignalHold&) = delete;
  SignalHold& operator=(const SignalHold&) = delete;
  ~SignalHold() {
    for (const auto& [number, handler] : before_) std::signal(number, handler);
    if (held_signal != 0) std::raise(held_signal);
  }

 private:
  std::vector<std::pair<int, void (*)(int)>> before_{{SIGINT, nullptr},
#ifndef _WIN32
                                                     {SIGHUP, nullptr},
                                                     {SIGQUIT, nullptr},
#endif
                                                     {SIGTERM, nullptr}};
};

/// A hidden file beside the one that it is to replace. It is removed unless it does.
class Draft {
 public:
  explicit Draft(const fs::path& path) : name_(path.string()), target_(target_of(path)) {
    std::error_code error;
    const fs::file_status old = fs::status(path, error);
    // This refuses a folder, and a read-only file, which renaming would replace.
    if (old.type() != fs::file_type::not_found && !open(path, "r+b")) refuse("write", name_);
    path_ = target_.parent_path() / (".delvekit-" + std::to_string(std::random_device{}()));
    file_ = open(path_, "wbx");
    if (!file_) refuse("write", name_);
    if (fs::exists(old)) fs::permissions(path_, old.permissions(), error);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    file_.reset();
    std::error_code gone;
    fs::remove(path_, gone);
  }

  void write(std::string_view content) {
    constexpr std::size_t block = 1 << 20;
    for (std::size_t at = 0; at < content.size() && held_signal == 0; at += block) {
      put(file_.get(), content.substr(at, block), name_);
    }
    if (std::fclose(file_.release()) != 0) refuse("write", name_);
  }

  void replace() const {
    std::error_code error;
    fs::rename(path_, target_, error);
    if (error) throw Refusal("cannot write ", name_, ": ", error.message());
  }

 private:
  std::string name_;
  fs::path target_;
  fs::path path_;
  File file_;
};

/// What this run has read, and what it has reserved to write.
std::set<fs::path> inputs;
std::set<fs::path> outputs;

bool is_among(const fs::path& path, const std::set<fs::path>& files) {
  const auto plain = [](const fs::path& name) { return name == "-" ? "/dev/stdin" : name; };
  return std::any_of(files.begin(), files.end(), [&](const fs::path& other) {
    std::error_code missing;
    return fs::equivalent(plain(path), plain(other), missing);
  });
}

[[noreturn]] void refuse_overwriting(const fs::path& input) {
  throw Refusal(name_of(input), " is read, and -o would overwrite it; write to another file");
}

}  // namespace

std::string name_of(const fs::path& path) { return path == "-" ? "standard input" : path.string(); }

bool is_standard_output(const fs::path& path) {
  const std::optional<Descriptor> descriptor = descriptor_of(path);
  return path == "-" || (descriptor && descriptor->is_ours && descriptor->number == 1);
}

bool is_stream(const fs::path& path) {
  std::error_code error;
  return path == "-" || descriptor_of(path) || fs::is_other(path, error);
}

void reserve_output(const fs::path& path) {
  if (is_stream(path)) {
    // Opening a pipe by its name would wait for its reader.
    const std::optional<Descriptor> descriptor = descriptor_of(path);
    if (descriptor && descriptor->is_ours && !open(path, "wb")) refuse("write", path.string());
    return;
  }
  if (is_among(path, inputs)) refuse_overwriting(path);
  const SignalHold hold;
  const Draft trial(path);
  outputs.insert(path);
}

bool is_output(const fs::path& path) { return is_among(path, outputs); }

std::string read_file(const fs::path& path, bool in_place) {
  if (!in_place && inputs.insert(path).second && is_output(path)) refuse_overwriting(path);
  const File opened = path == "-" ? nullptr : open(path, "rb");
  std::FILE* const file = path == "-" ? binary(stdin) : opened.get();
  if (file == nullptr) refuse("read", name_of(path));
  const auto require_room = [&](std::uintmax_t size) {
    if (size >= std::uintmax_t{1} << 31)
      throw Refusal(name_of(path), " is past the limit of 2 GiB");
  };
  std::error_code no_size;
  if (const std::uintmax_t size = fs::file_size(path, no_size); !no_size) require_room(size);
  std::string content;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    require_room(content.size() + count);
    content.append(block.data(), count);
  }
  if (std::ferror(file) != 0) refuse("read", name_of(path));
  return content;
}

void write_files(const std::vector<Written>& files) {
  std::map<fs::path, const Written*> targets;
  for (const Written& file : files) {
    if (is_stream(file.path)) continue;
    const Written& first = *targets.emplace(target_of(file.path), &file).first->second;
    if (first.content == file.content) continue;
    throw Refusal(file.path.string(), " and ", first.path.string(), " are one file");
  }
  // A stream may block or break, which must not happen while there are drafts.
  for (const auto& [path, content] : files) {
    const std::string name = path.string();
    if (is_stream(path)) path == "-" ? print(content) : put(open(path, "wb").get(), content, name);
  }
  const SignalHold hold;
  std::list<Draft> drafts;
  for (const auto& [target, file] : targets) drafts.emplace_back(file->path).write(file->content);
  if (held_signal != 0) return;
  for (const Draft& draft : drafts) draft.replace();
}

void write_file(const fs::path& path, std::string content) {
  std::vector<Written> files;
  files.push_back({path, std::move(content)});
  write_files(files);
}

void print(std::string_view text) { put(binary(stdout), text, "to standard output"); }

}  // namespace cli
