// Whole files in and out. A failure throws a Refusal that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace cli {

namespace fs = std::filesystem;

/// How messages name a file; "-" is standard input.
std::string name_of(const fs::path& path);

/// Whether this is "-", or another name for standard output such as /dev/stdout.
bool is_standard_output(const fs::path& path);

/// Whether this is "-", a pipe, a device, or an open descriptor such as /dev/stderr or /dev/fd/3,
/// directly or through links. A stream is never replaced, and has no folder for other files.
bool is_stream(const fs::path& path);

/// "-" is standard input.
std::string read_file(const fs::path& path);

/// Replaces the file only once all of the content is written, so a failure leaves the old one
/// whole. A stream is written from where it stands, and "-" is standard output.
void write_file(const fs::path& path, std::string_view content);

/// Writes to standard output.
void print(std::string_view text);

}  // namespace cli
