#include "files.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>
#include <random>

#include <studio/values.hpp>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace cli {
namespace {

using studio::Refusal;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

/// An open file, named by its number as in /dev/fd/3.
struct Descriptor {
  int number = 0;
  /// False for one of another process, as in /proc/1234/fd/3.
  bool is_ours = true;
};

/// Follows links one at a time, since fs::canonical would go past a descriptor to its file.
std::optional<Descriptor> descriptor_of(fs::path path) {
  constexpr int most_links = 40;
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

std::string read_file(const fs::path& path) {
  const File opened = path == "-" ? nullptr : open(path, "rb");
  std::FILE* const file = path == "-" ? stdin : opened.get();
  if (file == nullptr) refuse("read", name_of(path));
  std::string content;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    content.append(block.data(), count);
    if (content.size() >= std::size_t{1} << 31) throw Refusal(name_of(path), " is over 2 GiB");
  }
  if (std::ferror(file) != 0) refuse("read", name_of(path));
  return content;
}

void write_file(const fs::path& path, std::string_view content) {
  if (path == "-") return print(content);
  if (is_stream(path)) {
    const std::string name = path.string();
    return put(open(path, "wb").get(), content, name);
  }
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  // This refuses a folder, and a read-only file, which renaming would replace.
  if (fs::exists(old) && !open(path, "r+b")) refuse("write", path.string());

  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;  // through any link
  const fs::path draft =
      target.parent_path() / (".delvekit-" + std::to_string(std::random_device{}()));
  File file = open(draft, "wbx");
  if (!file) refuse("write", path.string());
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    put(file.get(), content, path.string());
    if (std::fclose(file.release()) != 0) refuse("write", path.string());
    fs::rename(draft, target, error);
    if (error) throw Refusal("cannot write ", path.string(), ": ", error.message());
  } catch (...) {
    file.reset();
    fs::remove(draft, error);
    throw;
  }
}

void print(std::string_view text) { put(stdout, text, "to standard output"); }

}  // namespace cli
