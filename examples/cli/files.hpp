// Whole files in and out. A failure throws a Refusal that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

namespace fs = std::filesystem;

/// How messages name a file; "-" is standard input.
std::string name_of(const fs::path& path);

/// Whether this is "-", or another name for standard output such as /dev/stdout.
bool is_standard_output(const fs::path& path);

/// Whether this is "-", a pipe, a device, or an open descriptor such as /dev/stderr or /dev/fd/3,
/// directly or through links. A stream is never replaced, and has no folder for other files.
bool is_stream(const fs::path& path);

/// Declares a file that this run will write, and refuses it now if that cannot be done. A run may
/// not write what it reads: whichever of `reserve_output` and `read_file` comes second refuses.
void reserve_output(const fs::path& path);

/// Whether this file, under any name, has been reserved.
bool is_output(const fs::path& path);

/// "-" is standard input. A file may be an output only if it is read `in_place`.
std::string read_file(const fs::path& path, bool in_place = false);

struct Written {
  fs::path path;
  std::string content;
};

/// Replaces the files only once all are written whole, so a failure or an interrupt leaves the old
/// ones and nothing else. A stream is written from where it stands, and "-" is standard output.
void write_files(const std::vector<Written>& files);
void write_file(const fs::path& path, std::string content);

/// Writes to standard output.
void print(std::string_view text);

}  // namespace cli
